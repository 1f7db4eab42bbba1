// What each edit did to each hotel. It is stored as the edit is made, so that a hotel's own move is a subtraction.
import { sql, type Expression, type Selectable } from 'kysely';
import { SMALLEST_MOVE } from '#contract/calls/weights.ts';
import { unpackInputs } from '#server/engine/daily-inputs/store.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import type { Database, Tables } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import type { DayInputs } from '#server/scoring/types.ts';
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
  const move = {
    points: weightEffect(earlier, edited),
    uncapped_points: weightEffect({ ...earlier, cap: NO_CAP }, edited),
    sources_gained: sourceCount(underWeightsOf(earlier, edited)) - sourceCount(earlier),
  };
  return Object.values(move).some((value) => value !== 0) ? [{ ...key, ...move }] : [];
}

/** The current version, and the one that the newest records were scored with. */
const readVersions = (db: Database) =>
  db
    .selectNoFrom([
      sql<number>`(select max(version) from scoring_models)`.as('version'),
      sql<number | null>`(select model_version from daily_records order by day desc limit 1)`.as('scored'),
    ])
    .executeTakeFirstOrThrow();

const lastRecord = sql<Selectable<Tables['daily_inputs']> & Pick<DayInputs, 'bonus' | 'cap'>>`(
  select day, outline_id, numbers, bonus, cap from daily_records join daily_inputs using (property_id, day)
  where property_id = properties.id order by day desc limit 1
)`;

/** Runs before a day's records are replaced, while they still hold the facts and the weights from before an edit. */
export async function recordMoves({ trx, model, hotels }: ScoringDay): Promise<void> {
  const { version, scored } = await readVersions(trx);
  if (scored === null || scored >= version) return;

  const records = await trx
    .selectFrom('properties')
    .crossJoinLateral(lastRecord.as('record'))
    .select(['id', 'day', 'outline_id', 'numbers', 'bonus', 'cap'])
    .where('status', '!=', 'sold')
    .execute();
  const before = await modelOfVersion(trx, scored);
  const readingsOf = new Map(hotels.map(({ hotelId, readings }) => [hotelId, readings]));
  const moves = (await unpackInputs(trx, records)).flatMap(({ id, readings, bonus, cap }) =>
    moveOf(
      { property_id: id, version },
      { model: before, readings, bonus, cap },
      { model, readings: readingsOf.get(id) ?? {} },
    ),
  );
  // While no hotel has a score, or after the clock is put right, these moves cover versions that already have some.
  await trx.deleteFrom('weight_moves').where('version', '>', scored).execute();
  await insertMany(trx, 'weight_moves', moves);
}

const POINTS = sql<number>`weight_moves.points`;

/** An edit's points as the hotel of `record` has them now: what a cap hid shows once it has ended. */
export const pointsInRecord = sql<number>`(
  case when record.cap < ${sql.lit(NO_CAP)} then weight_moves.points else weight_moves.uncapped_points end
)`;

/** The sum of a hotel's points, or of another value, over the edits after a version. Both are named as columns. */
export const editsAfter = (hotel: string, version: string, value: Expression<number> = POINTS) =>
  sql<number>`(
    select coalesce(sum(${value}), 0)::float8 from weight_moves
    where weight_moves.property_id = ${sql.ref(hotel)} and weight_moves.version > ${sql.ref(version)}
  )`;

export const hasFallen = (points = POINTS) => sql<boolean>`${points} <= ${sql.lit(-SMALLEST_MOVE)}`;
export const hasRisen = sql<boolean>`${POINTS} >= ${sql.lit(SMALLEST_MOVE)}`;
