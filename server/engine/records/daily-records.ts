import { sql } from 'kysely';
import type { Property } from '#contract/calls/properties.ts';
import { HOTEL_SIZE } from '#contract/catalogue/index.ts';
import { insertInputs } from '#server/engine/daily-inputs/store.ts';
import { bumpDataVersion } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { addDays, daysFrom, type Day } from '#server/platform/time/calendar.ts';
import { counts, type HotelInputs, type HotelRecord } from '#server/scoring/score-day.ts';
import { sumUpFinishedMonths } from './totals.ts';

export interface RecordedDay {
  day: Day;
  at: Date;
  modelVersion: number;
  /** Every hotel of that day, with or without a record. */
  hotels?: HotelInputs[];
  records: HotelRecord[];
}

const toRow = ({ day, at, modelVersion }: RecordedDay, record: HotelRecord) => ({
  awareness: record.awareness,
  compliance: record.compliance,
  experience: record.experience,
  measured: record.measured,
  bonus: record.bonus,
  cap: record.cap,
  overall: record.overall,
  coverage: record.coverage,
  provisional: record.provisional,
  stale_sources: record.staleSources,
  not_measured: record.notMeasured,
  rank: record.rank,
  agents: record.readings[HOTEL_SIZE.source]?.figures[HOTEL_SIZE.figure] ?? null,
  model_version: modelVersion,
  written_at: at,
  property_id: record.hotelId,
  day,
});

function unscoredRows({ day, hotels = [], records }: RecordedDay) {
  const scored = new Set(records.map(({ hotelId }) => hotelId));
  return hotels
    .filter(({ hotelId }) => !scored.has(hotelId))
    .map((hotel) => ({ day, property_id: hotel.hotelId, counted: counts(hotel) }));
}

/** Stores the records of days that have none. */
export async function insertDays(db: Database, days: RecordedDay[]): Promise<void> {
  const rows = days.flatMap((recorded) => recorded.records.map((record) => toRow(recorded, record)));
  const inputs = days.flatMap(({ day, at, records }) =>
    records.map(({ hotelId, readings }) => ({ property_id: hotelId, day, written_at: at, readings })),
  );
  await insertMany(db, 'daily_records', rows);
  await insertInputs(db, inputs);
  await insertMany(db, 'unscored_days', days.flatMap(unscoredRows));
  await bumpDataVersion(db);

  const [earliest] = days.map(({ day }) => day).toSorted();
  if (earliest) await sumUpFinishedMonths(db, earliest);
}

export async function replaceDay(db: Database, recorded: RecordedDay): Promise<void> {
  await db.deleteFrom('daily_records').where('day', '=', recorded.day).execute();
  // Later ones are left by a clock that ran ahead.
  await db.deleteFrom('unscored_days').where('day', '>=', recorded.day).execute();
  await insertDays(db, [recorded]);
}

export async function isWritten(db: Database, day: Day): Promise<boolean> {
  const hasRows = sql<boolean>`exists (select from daily_records where day = ${day})
    or exists (select from unscored_days where day = ${day})`;
  return (await db.selectNoFrom(hasRows.as('hasRows')).executeTakeFirstOrThrow()).hasRows;
}

/** Adds a new hotel to a day that is already written. */
export async function addUnscored(db: Database, day: Day, { pid, is_visible, status }: Property) {
  const counted = counts({ isVisible: is_visible, status });
  await db.insertInto('unscored_days').values({ day, property_id: pid, counted }).execute();
  await bumpDataVersion(db);
}

export async function lastRecordedDay(db: Database): Promise<Day | null> {
  const last = db.selectFrom('daily_records').select(sql<Day | null>`max(day)`.as('day'));
  return (await last.executeTakeFirstOrThrow()).day;
}

/** The days between these two that have not been written. One on which no hotel was scored may have been. */
export async function missedDays(db: Database, lastRecorded: Day, today: Day): Promise<Day[]> {
  const between = daysFrom(addDays(lastRecorded, 1), addDays(today, -1));
  if (between.length === 0) return [];
  const written = db.selectFrom('unscored_days').select(sql<Day | null>`max(day)`.as('day'));
  const { day: lastWritten } = await written.where('day', '<=', today).executeTakeFirstOrThrow();
  return between.filter((day) => lastWritten === null || day > lastWritten);
}
