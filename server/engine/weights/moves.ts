// What each edit did to each hotel. It is stored as the edit is made, so that a hotel's own move is a subtraction.
import { sql } from 'kysely';
import { SMALLEST_MOVE } from '#contract/calls/weights.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import type { DayInputs, ScoringModel } from '#server/scoring/types.ts';
import { underWeightsOf, weightEffect } from '#server/scoring/weight-effect.ts';
import { modelOfVersion } from './models.ts';
import type { WeightMove } from './tables.ts';

const sourceCount = ({ readings }: DayInputs) => Object.keys(readings).length;

/** The row for one hotel, or none if the edit left it as it was. */
export function moveOf(
  key: Pick<WeightMove, 'property_id' | 'version'>,
  earlier: DayInputs,
  later: Pick<DayInputs, 'model' | 'readings'>,
): WeightMove[] {
  const edited = { ...earlier, ...later };
  const points = weightEffect(earlier, edited);
  const sources_gained = sourceCount(underWeightsOf(earlier, edited)) - sourceCount(earlier);
  return points === 0 && sources_gained === 0 ? [] : [{ ...key, points, sources_gained }];
}

/** The current version, if the newest records have not been scored with it. */
async function unscoredVersion(db: Database) {
  const { newest, scored } = await db
    .selectNoFrom([
      sql<number>`(select max(version) from scoring_models)`.as('newest'),
      sql<number | null>`(select model_version from daily_records order by day desc limit 1)`.as('scored'),
    ])
    .executeTakeFirstOrThrow();
  return scored !== null && scored < newest ? newest : undefined;
}

const lastRecord = sql<Pick<DayInputs, 'readings' | 'bonus' | 'cap'> & { model_version: number }>`(
  select readings, bonus, cap, model_version from daily_records join daily_inputs using (property_id, day)
  where property_id = properties.id order by day desc limit 1
)`;

/** Runs before a day's records are replaced, while they still hold the facts and the weights from before an edit. */
export async function recordMoves({ trx, model, hotels }: ScoringDay): Promise<void> {
  const version = await unscoredVersion(trx);
  if (version === undefined) return;

  const records = await trx
    .selectFrom('properties')
    .crossJoinLateral(lastRecord.as('record'))
    .select(['id', 'readings', 'bonus', 'cap', 'model_version'])
    .where('status', '!=', 'sold')
    .execute();
  const models = new Map<number, ScoringModel>();
  const readingsOf = new Map(hotels.map(({ hotelId, readings }) => [hotelId, readings]));
  const moves: WeightMove[] = [];
  for (const { id, model_version, ...inputs } of records) {
    const before = models.get(model_version) ?? (await modelOfVersion(trx, model_version));
    models.set(model_version, before);
    const later = { model, readings: readingsOf.get(id) ?? {} };
    moves.push(...moveOf({ property_id: id, version }, { ...inputs, model: before }, later));
  }
  // While no hotel has a score, or after the clock is put right, the newest records are old ones again.
  await trx.deleteFrom('weight_moves').where('version', '=', version).execute();
  await insertMany(trx, 'weight_moves', moves);
}

/** The sum of a hotel's `points`, or of `sources_gained`, over the edits after a version. Both are named as columns. */
export const editsAfter = (hotel: string, version: string, column: 'points' | 'sources_gained' = 'points') =>
  sql<number>`(
    select coalesce(sum(${sql.ref(column)}), 0)::float8 from weight_moves
    where weight_moves.property_id = ${sql.ref(hotel)} and weight_moves.version > ${sql.ref(version)}
  )`;

export const hasFallen = sql<boolean>`weight_moves.points <= ${sql.lit(-SMALLEST_MOVE)}`;
export const hasRisen = sql<boolean>`weight_moves.points >= ${sql.lit(SMALLEST_MOVE)}`;
