import { sql } from 'kysely';
import type { NotCovered } from '#contract/calls/evidence.ts';
import { readMachinesWholeFrom } from '#server/engine/history/machines.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { addDays, daysFrom, type Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

/** The days before a history began. One with no first day has not begun. */
export function daysBefore(
  by: NotCovered['by'],
  wholeFrom: Day | null,
  { first, last }: Period,
): NotCovered[] {
  if (wholeFrom === null || wholeFrom > last) return [{ by, from: first, to: last }];
  return wholeFrom > first ? [{ by, from: first, to: addDays(wholeFrom, -1) }] : [];
}

export function unrecordedDays(recorded: Set<Day>, { first, last }: Period): NotCovered[] {
  const stretches: NotCovered[] = [];
  for (const day of daysFrom(first, last).filter((each) => !recorded.has(each))) {
    const latest = stretches.at(-1);
    if (latest?.to === addDays(day, -1)) latest.to = day;
    else stretches.push({ by: 'records', from: day, to: day });
  }
  return stretches;
}

export async function readNotCovered(
  db: Database,
  hotelIds: number[],
  period: Period,
): Promise<NotCovered[]> {
  const { whole_from } = await db.selectFrom('ledger').select('whole_from').executeTakeFirstOrThrow();
  const { rows } = await sql<{ day: Day }>`
    select distinct day
    from (select property_id, day from daily_records union all select property_id, day from unscored_days) days
    where ${within(period)} and ${isAnyOf('property_id', hotelIds)}`.execute(db);
  return [
    ...daysBefore('ledger', whole_from, period),
    ...daysBefore('machines', await readMachinesWholeFrom(db), period),
    ...unrecordedDays(new Set(rows.map(({ day }) => day)), period),
  ];
}
