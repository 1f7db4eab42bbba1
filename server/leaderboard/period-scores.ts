import { sql } from 'kysely';
import type { Database } from '#server/database/database.ts';
import { PROVISIONAL_BELOW } from '#server/scoring/coverage.ts';
import { sum } from '#server/scoring/curves.ts';
import type { Standing } from '#server/scoring/standing.ts';
import { within, type Period } from './periods.ts';

/** Sums over one hotel's daily records. Unlike means, those of several stretches of days add up. */
export interface Totals {
  hotelId: number;
  days: number;
  overall: number;
  withoutBonus: number;
  coverage: number;
  /** The days with agent data, and the sum of their live agents. */
  agentDays: number;
  agents: number;
}

export type TotalsReader = (period: Period) => Promise<Totals[]>;

export const readTotals = (db: Database, period: Period): Promise<Totals[]> =>
  db
    .selectFrom('daily_records')
    .select([
      'property_id as hotelId',
      sql<number>`count(*)`.as('days'),
      sql<number>`sum(overall)`.as('overall'),
      sql<number>`sum(least(cap, measured))`.as('withoutBonus'),
      sql<number>`sum(coverage)`.as('coverage'),
      sql<number>`count(agents)`.as('agentDays'),
      sql<number>`coalesce(sum(agents), 0)`.as('agents'),
    ])
    .where(within(period))
    .groupBy('property_id')
    .execute();

function standingOf(stretches: Totals[]): Standing {
  const days = sum(stretches.map((totals) => totals.days));
  const mean = (figure: keyof Totals) => sum(stretches.map((totals) => totals[figure])) / days;
  return {
    overall: mean('overall'),
    withoutBonus: mean('withoutBonus'),
    provisional: mean('coverage') < PROVISIONAL_BELOW,
  };
}

/** Each hotel's mean score, by id. It is provisional when the mean coverage would make a day so. */
export function periodScores(totals: Totals[]): Map<number, Standing> {
  const byHotel = new Map<number, Totals[]>();
  for (const stretch of totals)
    byHotel.set(stretch.hotelId, [...(byHotel.get(stretch.hotelId) ?? []), stretch]);
  return new Map([...byHotel].map(([hotelId, stretches]) => [hotelId, standingOf(stretches)]));
}

/** The change in percent of the earlier score. Null when there is none, or it is 0. */
export const evolutionOf = (score: number, earlier: number | null | undefined) =>
  earlier ? (100 * (score - earlier)) / earlier : null;
