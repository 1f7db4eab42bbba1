import { SMALLEST_MOVE, type ScoreMove, type WeightPreview } from '#contract/calls/weights.ts';
import type { Proposal } from '#server/engine/score-change.ts';
import type { ScoringDay, ScoringHooks } from '#server/engine/scoring-day.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Database } from '#server/platform/database/database.ts';
import { score } from '#server/scoring/score.ts';
import { lastRecordedDay } from './daily-records.ts';
import { heldInputs } from './held-inputs.ts';

/** Gaining or losing a score altogether ranks above any change in value. */
function distance({ before, after }: ScoreMove): number {
  if (before === null || after === null) return before === after ? 0 : Number.MAX_VALUE;
  return Math.abs(after - before);
}

/** Bonuses are not judged anew, so they are taken from the newest records. */
async function namesAndBonuses(db: Database) {
  const day = await lastRecordedDay(db);
  const rows = await db
    .selectFrom('properties')
    .leftJoin('daily_records', (join) => join.onRef('property_id', '=', 'id').on('day', '=', day))
    .select(['id', 'name', 'bonus'])
    .execute();
  return new Map(rows.map((row) => [row.id, row]));
}

/** Scores every hotel as it is and as it would be. */
export async function previewMoves(
  moment: Omit<ScoringDay, 'model' | 'hotels'>,
  hooks: ScoringHooks[],
  proposal: Proposal,
): Promise<WeightPreview> {
  const { model: current } = await currentModel(moment.trx);
  const held = (await heldInputs(moment.trx)).filter(({ status }) => status !== 'sold');
  const details = await namesAndBonuses(moment.trx);

  async function scoresUnder({ model = current, readings = (_, present) => present }: Proposal) {
    const hotels = held.map((hotel) => ({
      ...hotel,
      readings: { ...readings(hotel.hotelId, hotel.readings) },
    }));
    for (const hook of hooks) await hook.addReadings?.({ ...moment, model, hotels });
    return hotels.map(
      (hotel) => score(model, hotel.readings, details.get(hotel.hotelId)?.bonus ?? 0)?.overall,
    );
  }
  const [present, proposed] = [await scoresUnder({}), await scoresUnder(proposal)];

  const scored = held.flatMap(({ hotelId: pid }, index): ScoreMove[] => {
    const [before = null, after = null] = [present[index], proposed[index]];
    return (before ?? after) === null ? [] : [{ pid, name: details.get(pid)?.name ?? '', before, after }];
  });
  const moves = scored.filter((move) => distance(move) >= SMALLEST_MOVE);
  return {
    moves: moves.toSorted((first, second) => distance(second) - distance(first)),
    unchanged: scored.length - moves.length,
  };
}
