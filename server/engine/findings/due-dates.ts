import type { DueDays } from '#contract/calls/finding-settings.ts';
import { SEVERITIES, type Severity } from '#contract/catalogue/index.ts';
import { addDays, type Calendar, type Day } from '#server/platform/time/calendar.ts';
import type { OpenSpell } from './tables.ts';

type Graded = Pick<OpenSpell, 'severity' | 'opened_at' | 'earlier_grades'>;

const isMilder = (one: Severity, other: Severity) => SEVERITIES.indexOf(one) > SEVERITIES.indexOf(other);

/** Since when a spell has been at least this severe, without a break. */
function reachedAt({ opened_at, earlier_grades }: Graded, severity: Severity): Date {
  const lastMilder = earlier_grades?.findLast((grade) => isMilder(grade.severity, severity));
  return lastMilder ? new Date(lastMilder.until) : opened_at;
}

/**
 * Each severity's days run from when the spell reached it, and the earliest date holds. So a rise never puts the
 * date off, and a fall does not start the days again.
 */
export function dueOn(spell: Graded, dueDays: DueDays, calendar: Calendar): Day | null {
  const dates = SEVERITIES.slice(SEVERITIES.indexOf(spell.severity)).flatMap((severity) => {
    const days = dueDays[severity];
    return days === null ? [] : addDays(calendar.dayOf(reachedAt(spell, severity)), days);
  });
  return dates.toSorted()[0] ?? null;
}
