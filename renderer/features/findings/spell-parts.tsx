// The parts of a finding that a table's row and a phone's card both show.
import { Anchor, Badge, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { Link } from 'react-router-dom';
import type { Spell } from '#contract/calls/findings.ts';
import { isManual } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { keysFor } from '#contract/kind-words.ts';
import { detailOf, timesOf } from '#renderer/shared/finding-detail.ts';
import { Acknowledgement } from '#renderer/shared/findings/acknowledgement.tsx';
import { machineAddress } from '#renderer/shared/findings/addresses.ts';
import { isOverdue } from '#renderer/shared/fixes/due-date.tsx';
import { DASH, formatDate } from '#renderer/shared/format.ts';
import { TaskMark } from '#renderer/shared/tasks/task-mark.tsx';
import classes from './findings.module.css';

interface Props {
  spell: Spell;
}

/** A day's requests or log lines have little else to tell them from the next day's. */
function wordCount(spell: Spell) {
  const count = timesOf(spell);
  return count !== null && spell.since && t('findings.timesSince', { count, day: formatDate(spell.since) });
}

export function Fault({ spell }: Props) {
  // A manual entry's description may say what should be true, and would read as a pass.
  const detail = isManual(spell.source) ? t('findings.manualNotMet') : detailOf(spell);
  const parts = [detail, wordCount(spell), t(`sources.${spell.source}`)];
  const context = parts.filter(Boolean).join(' · ');
  return (
    <div className={classes.words}>
      <div className={classes.fault}>{wordCriterion(t, { ...spell, name: spell.subject })}</div>
      <div className={classes.context} title={context}>
        {context}
      </div>
    </div>
  );
}

/** A manual entry's subject is its own name, which `Fault` has shown. */
export function Subject({ spell: { source, subject, machine } }: Props) {
  if (!machine) return <span className={classes.words}>{(!isManual(source) && subject) || DASH}</span>;
  return (
    <Anchor component={Link} to={machineAddress(machine)} inherit className={classes.words}>
      {subject || machine}
    </Anchor>
  );
}

export const HotelLink = ({ spell: { hotel } }: Props) => (
  <Anchor component={Link} to={`/fixes?hotel=${hotel.pid}`} inherit className={classes.words}>
    {hotel.name}
  </Anchor>
);

export function Due({ spell }: Props) {
  const { due_on, closed_at, was_overdue } = spell;
  const isLate = was_overdue ?? (!closed_at && isOverdue(spell));
  return (
    <span className={classes.due}>
      <span className="figures">{formatDate(due_on)}</span>
      {isLate && <strong>{t('findings.fields.overdue')}</strong>}
    </span>
  );
}

/** How it ended, or who has it in hand. */
export function Progress({ spell }: Props) {
  const { closed_as, closed_at, dispute } = spell;
  return (
    <Stack gap={4} align="flex-start" className={classes.progress}>
      {closed_as && (
        <div>
          <Badge color={closed_as === 'fixed' ? 'green' : 'gray'}>
            {t(keysFor(spell.source, `findings.closures.${closed_as}`))}
          </Badge>{' '}
          <Text span size="xs" c="dimmed" className="figures">
            {formatDate(closed_at)}
          </Text>
        </div>
      )}
      {dispute && (
        <Badge color="yellow">
          {dispute.status === 'upheld' ? t('disputes.kinds.accepted_risk') : t('fixes.disputed')}
        </Badge>
      )}
      <Acknowledgement spell={spell} />
      <TaskMark spell={spell} />
    </Stack>
  );
}
