import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Spell } from '#contract/calls/findings.ts';
import { today } from '../days.ts';
import { formatDate } from '../format.ts';

/** An accepted risk is not late. */
export const isOverdue = ({ due_on, dispute }: Spell) =>
  Boolean(due_on && due_on < today()) && dispute?.status !== 'upheld';

/** When an open finding is due, or since when it is overdue. Nothing if it has no date. */
export function DueDate({ spell }: { spell: Spell }) {
  const { t } = useTranslation();
  if (!spell.due_on) return null;
  const date = formatDate(spell.due_on);
  return isOverdue(spell) ? (
    <Text span size="sm" fw={600} c="red">
      {t('fixes.overdueSince', { date })}
    </Text>
  ) : (
    <Text span size="sm" c="dimmed">
      {t('fixes.dueOn', { date })}
    </Text>
  );
}
