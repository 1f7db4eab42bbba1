import { FIGURES, type Totals } from '#server/engine/records/totals.ts';
import { PROVISIONAL_BELOW } from '#server/scoring/coverage.ts';
import type { Standing } from '#server/scoring/standing.ts';

/** Adds up each hotel's stretches of days. */
export function byHotel(stretches: Totals[]): Totals[] {
  const sums = new Map<number, Totals>();
  for (const stretch of stretches) {
    const known = sums.get(stretch.property_id);
    if (known) for (const figure of FIGURES) known[figure] += stretch[figure];
    else sums.set(stretch.property_id, { ...stretch });
  }
  return [...sums.values()];
}

const standingOf = ({ days, overall, without_bonus, coverage }: Totals): Standing => ({
  overall: overall / days,
  withoutBonus: without_bonus / days,
  provisional: coverage / days < PROVISIONAL_BELOW,
});

/** Each hotel's mean score, by id. It is provisional when the mean coverage would make a day so. */
export const periodScores = (totals: Totals[]): Map<number, Standing> =>
  new Map(byHotel(totals).map((sums) => [sums.property_id, standingOf(sums)]));

/** The change in percent of the earlier score. Null when there is none, or it is 0. */
export const evolutionOf = (score: number, earlier: number | null | undefined) =>
  earlier ? (100 * (score - earlier)) / earlier : null;
