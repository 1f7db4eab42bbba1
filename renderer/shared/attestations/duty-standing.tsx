import { Badge, Group, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Duty, DutyState } from '#contract/calls/attestations.ts';
import { formatDate } from '../format.ts';
import classes from './attestations.module.css';
import { wordDecision, wordSubmission, wordValidity } from './words.ts';

const COLORS: Record<DutyState, string> = {
  expired: 'red',
  rejected: 'red',
  expiring: 'yellow',
  never: 'gray',
  waiting: 'accent',
  valid: 'green',
  not_applicable: 'gray',
};

/** Why the last submission was rejected, if it was. That can be a renewal, beside one that still counts. */
export function Rejection({ duty: { latest } }: { duty: Duty }) {
  if (latest?.status !== 'rejected') return null;
  return (
    <div className={classes.rejection}>
      <Text size="sm" className={classes.words}>
        {latest.reason}
      </Text>
      <Text size="xs" c="dimmed">
        {wordDecision(latest)}
      </Text>
    </div>
  );
}

export function DutyStanding({ duty }: { duty: Duty }) {
  const { t } = useTranslation();
  const { state, latest, not_applicable: exemption } = duty;
  return (
    <Stack gap={6} className={classes.words}>
      <Group gap="2px 8px">
        <Badge color={COLORS[state]}>{t(`attestations.states.${state}`)}</Badge>
        <Text size="sm">{exemption ? exemption.reason : wordValidity(duty)}</Text>
      </Group>
      {exemption ? (
        <Text size="xs" c="dimmed">
          {t('attestations.exemptions.started', { name: exemption.by, date: formatDate(exemption.at) })}
        </Text>
      ) : (
        <Rejection duty={duty} />
      )}
      {latest?.status === 'waiting' && (
        <Text size="xs" c="dimmed">
          {wordSubmission(latest)}
        </Text>
      )}
    </Stack>
  );
}
