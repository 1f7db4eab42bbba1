// When a spell opened and closed, as conditions on `findings`. Trends counts by them too, and so agrees with the list.
import { sql } from 'kysely';
import { isOfFirstFill } from '#server/engine/findings/first-fill.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { endsAt } from './viewpoint.ts';

export const dayOf = (column: 'opened_at' | 'closed_at', { timeZone }: Calendar) =>
  sql<Day>`(${sql.ref(`findings.${column}`)} at time zone ${timeZone})::date`;

/** The last day that can be written has no next one for `endOf` to go by. */
const LAST_DAY = '9999-12-30';

function momentsOf({ first = '1970-01-01', last = LAST_DAY }: Partial<Period>, calendar: Calendar) {
  return { start: calendar.startOf(first), end: calendar.endOf(last < LAST_DAY ? last : LAST_DAY) };
}

/** The periods change no answer. They let an index find the spells. */
export function openedWithin(period: Partial<Period>, calendar: Calendar) {
  const { start, end } = momentsOf(period, calendar);
  return sql<boolean>`(
    findings.opened_at between ${start} and ${end} and not ${isOfFirstFill}
    and period_of(findings.opened_at) between period_of(${start}) and period_of(${end})
  )`;
}

export function closedWithin(period: Partial<Period>, calendar: Calendar) {
  const { start, end } = momentsOf(period, calendar);
  return sql<boolean>`${endsAt} between ${start} and ${end}`;
}

/** Null for a spell that is open, or has no due day. */
export const isOnTime = (calendar: Calendar) =>
  sql<boolean>`(${dayOf('closed_at', calendar)} <= findings.due_on)`;
