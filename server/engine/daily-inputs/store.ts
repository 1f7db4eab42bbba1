import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Readings } from '#server/scoring/types.ts';
import { packReadings, unpackReadings, type Outline } from './pack-readings.ts';

export interface DayReadings {
  property_id: number;
  day: Day;
  written_at: Date;
  readings: Readings;
}

/** The id of each of these outlines, by its digest. The caller holds the scores' lock, so nobody else adds one. */
async function storeOutlines(db: Database, outlines: Map<string, Outline>) {
  async function readIds() {
    const stored = db.selectFrom('input_outlines').select(['digest', 'id']);
    const rows = await stored.where(isAnyOf('digest', [...outlines.keys()])).execute();
    return new Map(rows.map(({ digest, id }) => [digest, id]));
  }

  const known = await readIds();
  const fresh = [...outlines].flatMap(([digest, outline]) => (known.has(digest) ? [] : { digest, outline }));
  if (fresh.length === 0) return known;
  await insertMany(db, 'input_outlines', fresh);
  return readIds();
}

export async function insertInputs(db: Database, days: DayReadings[]): Promise<void> {
  if (days.length === 0) return;
  const outlines = new Map<string, Outline>();
  const packed = days.map(({ property_id, day, written_at, readings }) => {
    const { outline, numbers } = packReadings(readings, day, written_at);
    const digest = createHash('sha256').update(JSON.stringify(outline)).digest('base64');
    outlines.set(digest, outline);
    return { digest, row: { property_id, day, numbers: `\\x${numbers.toString('hex')}` } };
  });

  const ids = await storeOutlines(db, outlines);
  const rows = packed.map(({ digest, row }) => ({ ...row, outline_id: ids.get(digest) as number }));
  await insertMany(db, 'daily_inputs', rows);
}

/** The columns of `daily_inputs` that its readings are unpacked from. */
interface Packed {
  day: Day;
  outline_id: number;
  numbers: Uint8Array;
}

/** These rows, each with its readings in place of their packed form. */
export async function unpackInputs<Row extends Packed>(db: Database, rows: Row[]) {
  const ids = [...new Set(rows.map((row) => row.outline_id))];
  const query = db.selectFrom('input_outlines').select(['id', 'outline']).where(isAnyOf('id', ids));
  const stored = ids.length > 0 ? await query.execute() : [];
  const outlines = new Map(stored.map(({ id, outline }) => [id, outline]));
  return rows.map(({ outline_id, numbers, ...row }) => ({
    ...row,
    readings: unpackReadings(outlines.get(outline_id) as Outline, numbers, (row as Pick<Row, 'day'>).day),
  }));
}

/** Every hotel's readings of a day. */
export async function readInputsOn(db: Database, day: Day) {
  const rows = await db
    .selectFrom('daily_inputs')
    .selectAll()
    .where('day', '=', day)
    .orderBy('property_id')
    .execute();
  return unpackInputs(db, rows);
}

/** The hotel's readings of a day, or of the last before it with a record. */
export async function readLastInputs(db: Database, hotelId: number, day: Day): Promise<Readings> {
  const lastDay = sql<Day>`(select max(day) from daily_records where property_id = ${hotelId} and day <= ${day})`;
  const rows = await db
    .selectFrom('daily_inputs')
    .selectAll()
    .where('property_id', '=', hotelId)
    .where('day', '=', lastDay)
    .execute();
  return (await unpackInputs(db, rows))[0]?.readings ?? {};
}

/** The outline of a row of `daily_records`, which is named by its alias. Its keys are the record's sources. */
export const outlineOf = (record: string) => sql<Outline>`(
  select outline from daily_inputs inputs join input_outlines on input_outlines.id = outline_id
  where (inputs.property_id, inputs.day) = (${sql.ref(`${record}.property_id`)}, ${sql.ref(`${record}.day`)})
)`;
