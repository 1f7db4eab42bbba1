import type { Totals } from '#server/records/totals.ts';
import { PROVISIONAL_BELOW } from '#server/scoring/coverage.ts';
import { sum } from '#server/scoring/curves.ts';
import type { Standing } from '#server/scoring/standing.ts';

function standingOf(stretches: Totals[]): Standing {
  const days = sum(stretches.map((totals) => totals.days));
  const mean = (figure: keyof Totals) => sum(stretches.map((totals) => totals[figure])) / days;
  return {
    overall: mean('overall'),
    withoutBonus: mean('without_bonus'),
    provisional: mean('coverage') < PROVISIONAL_BELOW,
  };
}

/** Each hotel's mean score, by id. It is provisional when the mean coverage would make a day so. */
export function periodScores(totals: Totals[]): Map<number, Standing> {
  const byHotel = new Map<number, Totals[]>();
  for (const stretch of totals)
    byHotel.set(stretch.property_id, [...(byHotel.get(stretch.property_id) ?? []), stretch]);
  return new Map([...byHotel].map(([hotelId, stretches]) => [hotelId, standingOf(stretches)]));
}

/** The change in percent of the earlier score. Null when there is none, or it is 0. */
export const evolutionOf = (score: number, earlier: number | null | undefined) =>
  earlier ? (100 * (score - earlier)) / earlier : null;
