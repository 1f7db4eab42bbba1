import { sql, type Expression } from 'kysely';
import type { SourceId } from '#contract/catalogue/index.ts';
import { unpackInputs } from '#server/engine/daily-inputs/store.ts';
import { modelOfVersion } from '#server/engine/weights/models.ts';
import { readRulings } from '#server/features/disputes/level-changes.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import type { LaterDay } from '#server/scoring/reasons.ts';
import type { ScoringModel } from '#server/scoring/types.ts';

/** One hotel's record of one day, with all that it was computed from. */
export interface StoredDay extends LaterDay {
  hotelId: number;
  hotelName: string;
  day: Day;
  writtenAt: Date;
  model_version: number;
  overall: number;
  coverage: number;
  provisional: boolean;
  staleSources: SourceId[];
}

/** A condition on `properties` and their records, which chooses the hotels of each day. */
export type Hotels = Expression<boolean>;

const recordsOf = (db: Database, hotels: Hotels) =>
  db.selectFrom('daily_records as record').innerJoin('properties', 'id', 'record.property_id').where(hotels);

async function readRows(db: Database, hotels: Hotels, day: Day | null) {
  if (day === null) return [];
  const rows = await recordsOf(db, hotels)
    .innerJoin('daily_inputs as inputs', (join) =>
      join.onRef('inputs.property_id', '=', 'record.property_id').onRef('inputs.day', '=', 'record.day'),
    )
    .select(['id as hotelId', 'name as hotelName', 'record.day', 'written_at as writtenAt'])
    .select(['stale_sources as staleSources', 'model_version'])
    .select(['outline_id', 'numbers', 'bonus', 'cap', 'overall', 'coverage', 'provisional'])
    .where('record.day', '=', day)
    .orderBy('id')
    .execute();
  return unpackInputs(db, rows);
}

/** The later records, each with the decisions on false positives that were made since the earlier ones. */
async function withRulings(db: Database, { earlier, later }: Record<'earlier' | 'later', StoredDay[]>) {
  // The records of one day are written together.
  const [after, upTo] = [earlier[0]?.writtenAt, later[0]?.writtenAt];
  if (!after || !upTo) return later;

  const hotelIds = later.map(({ hotelId }) => hotelId);
  const rulings = await readRulings(db, hotelIds, { after, upTo });
  return later.map((stored) => ({
    ...stored,
    rulings: rulings.filter(({ hotelId }) => hotelId === stored.hotelId),
  }));
}

/** Records with the same model version share one object, so an identity check shows that no weight was edited. */
export async function readStoredDays(db: Database, hotels: Hotels, from: Day | null, to: Day) {
  const models = new Map<number, ScoringModel>();
  async function withModels(rows: Awaited<ReturnType<typeof readRows>>) {
    const stored: StoredDay[] = [];
    for (const row of rows) {
      const model = models.get(row.model_version) ?? (await modelOfVersion(db, row.model_version));
      models.set(row.model_version, model);
      stored.push({ model, ...row });
    }
    return stored;
  }

  const [earlier, later] = await Promise.all([readRows(db, hotels, from), readRows(db, hotels, to)]);
  const days = { earlier: await withModels(earlier), later: await withModels(later) };
  return { ...days, later: await withRulings(db, days) };
}

async function nearestDay(db: Database, hotels: Hotels, side: '<=' | '>', day: Day): Promise<Day | null> {
  const row = await recordsOf(db, hotels)
    .select('day')
    .where(sql<boolean>`day ${sql.raw(side)} ${day}`)
    .orderBy('day', side === '>' ? 'asc' : 'desc')
    .limit(1)
    .executeTakeFirst();
  return row?.day ?? null;
}

/**
 * The records to compare. A day with none falls back to the last earlier day that has some, and `from` is clamped
 * to the first record. `earlier` is empty unless it is before `later`.
 */
export async function readTwoDays(db: Database, hotels: Hotels, { from, to }: { from?: Day; to: Day }) {
  const last = await nearestDay(db, hotels, '<=', to);
  if (last === null) return { earlier: [], later: [] };

  const start = from ?? addDays(last, -1);
  const first = (await nearestDay(db, hotels, '<=', start)) ?? (await nearestDay(db, hotels, '>', start));
  return readStoredDays(db, hotels, first === last ? null : first, last);
}
