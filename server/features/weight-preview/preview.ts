import { SMALLEST_MOVE, type ScoreMove, type WeightEdit } from '#contract/calls/weights.ts';
import { addLiveReadings } from '#server/connectors/any-source.ts';
import { lastRecordedDay } from '#server/engine/records/daily-records.ts';
import { heldInputs } from '#server/engine/records/held-inputs.ts';
import type { Needs } from '#server/engine/services.ts';
import { withCoreWeights, withCriterionWeights } from '#server/engine/weights/edits.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Database } from '#server/platform/database/database.ts';
import { score } from '#server/scoring/score.ts';
import type { ScoringModel } from '#server/scoring/types.ts';

/** Gaining or losing a score altogether ranks above any change in value. */
function distance({ before, after }: ScoreMove): number {
  if (before === null || after === null) return before === after ? 0 : Number.MAX_VALUE;
  return Math.abs(after - before);
}

/** No weight changes a bonus, so it is taken from the newest records. */
async function namesAndBonuses(db: Database) {
  const day = await lastRecordedDay(db);
  const rows = await db
    .selectFrom('properties')
    .leftJoin('daily_records', (join) => join.onRef('property_id', '=', 'id').on('day', '=', day))
    .select(['id', 'name', 'bonus'])
    .execute();
  return new Map(rows.map((row) => [row.id, row]));
}

/** Scores every hotel's present inputs with the current weights and with the edited ones. */
export async function previewModel(
  { db, clock, calendar }: Needs<'db' | 'clock' | 'calendar'>,
  model: ScoringModel,
  edited: ScoringModel,
) {
  const hotels = (await heldInputs(db)).filter(({ status }) => status !== 'sold');
  const at = clock.now();
  await addLiveReadings(db, { model, hotels, at, day: calendar.dayOf(at) });
  const details = await namesAndBonuses(db);

  const scored = hotels.flatMap(({ hotelId, readings }): ScoreMove[] => {
    const hotel = details.get(hotelId);
    const before = score(model, readings, hotel?.bonus ?? 0)?.overall ?? null;
    const after = score(edited, readings, hotel?.bonus ?? 0)?.overall ?? null;
    return hotel && (before ?? after) !== null ? [{ pid: hotelId, name: hotel.name, before, after }] : [];
  });
  const moves = scored.filter((move) => distance(move) >= SMALLEST_MOVE);
  return {
    moves: moves.toSorted((first, second) => distance(second) - distance(first)),
    unchanged: scored.length - moves.length,
  };
}

export async function previewEdit(services: Needs<'db' | 'clock' | 'calendar'>, edit: WeightEdit) {
  const { model } = await currentModel(services.db);
  const withCore = withCoreWeights(model, edit.source, edit);
  return previewModel(services, model, withCriterionWeights(withCore, edit.source, edit.scores ?? {}));
}
