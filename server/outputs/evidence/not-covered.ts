import { sql } from 'kysely';
import type { NotCovered } from '#contract/calls/evidence.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { addDays, daysFrom, type Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

/** The days before the ledger began, then each stretch without a daily record. */
export function notCoveredIn({ first, last }: Period, wholeFrom: Day, recorded: Set<Day>): NotCovered[] {
  const stretches: NotCovered[] = [];
  for (const day of daysFrom(first, last).filter((each) => !recorded.has(each))) {
    const latest = stretches.at(-1);
    if (latest?.to === addDays(day, -1)) latest.to = day;
    else stretches.push({ by: 'records', from: day, to: day });
  }
  if (wholeFrom <= first) return stretches;
  return [{ by: 'ledger', from: first, to: wholeFrom > last ? last : addDays(wholeFrom, -1) }, ...stretches];
}

export async function readNotCovered(db: Database, hotelIds: number[], period: Period): Promise<NotCovered[]> {
  const { whole_from } = await db.selectFrom('ledger').select('whole_from').executeTakeFirstOrThrow();
  const { rows } = await sql<{ day: Day }>`
    select distinct day
    from (select property_id, day from daily_records union all select property_id, day from unscored_days) days
    where ${within(period)} and ${isAnyOf('property_id', hotelIds)}`.execute(db);
  return notCoveredIn(period, whole_from, new Set(rows.map(({ day }) => day)));
}
