// The hotels whose accepted facts are not yet in a day's records. It is written under the scores' lock.
import { sql } from 'kysely';
import type { ArrivingSource } from '#contract/catalogue/index.ts';
import type { Assessor } from '#server/engine/assessor.ts';
import { countOpenSpells } from '#server/engine/findings/spells.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** Taken for a source that does not count its facts. */
const USUAL_FACTS = 50;

export async function owe(
  trx: Transaction,
  source: ArrivingSource,
  hotelIds: number[],
  { isUrgentOnly = false } = {},
): Promise<void> {
  await sql`
    insert into owed_assessments as known (source, property_id, is_urgent_only)
    select ${source}, id, ${isUrgentOnly} from properties where ${isAnyOf('id', hotelIds)}
    on conflict (source, property_id) do update set
      is_urgent_only = excluded.is_urgent_only and (known.is_urgent_only or known.assessed_on is not null),
      assessed_on = null`.execute(trx);
}

const updateUnassessed = (db: Database, source: ArrivingSource, hotelIds: number[]) =>
  db
    .updateTable('owed_assessments')
    .where('source', '=', source)
    .where(isAnyOf('property_id', hotelIds))
    .where('assessed_on', 'is', null);

/**
 * Each hotel that the source is owed at, with about how many rows assessing it may write. One that has failed fills a
 * batch, so that it takes no other hotel with it again.
 */
export async function readOwedHotels(db: Database, assessor: Assessor) {
  const { source } = assessor;
  const owed = await db
    .selectFrom('owed_assessments')
    .select(['property_id', 'has_failed'])
    .where('assessed_on', 'is', null)
    .where('source', '=', source)
    .orderBy('property_id')
    .execute();
  if (owed.length === 0) return [];
  const hotelIds = owed.map(({ property_id }) => property_id);
  const spells = await countOpenSpells(db, source, hotelIds);
  const facts = await assessor.countFacts?.(db, hotelIds);
  const rowsAt = (id: number) => Math.max(spells.get(id) ?? 0, facts?.get(id) ?? USUAL_FACTS);
  return owed.map(({ property_id: id, has_failed }) => ({ id, rows: has_failed ? Infinity : rowsAt(id) }));
}

/** Returns those of these hotels that no other server has assessed meanwhile. */
export const markAssessed = (trx: Transaction, source: ArrivingSource, hotelIds: number[], day: Day) =>
  updateUnassessed(trx, source, hotelIds)
    .set({ assessed_on: day, has_failed: false })
    .returning(['property_id', 'is_urgent_only'])
    .execute();

/** They stay owed, but no longer hold alerts back. */
export const markFailed = (db: Database, source: ArrivingSource, hotelIds: number[]) =>
  updateUnassessed(db, source, hotelIds).set({ has_failed: true }).execute();

/** For a source that is being deleted, which closes its spells. */
export const cancelOwed = (trx: Transaction, source: ArrivingSource) =>
  trx.deleteFrom('owed_assessments').where('source', '=', source).execute();

/** The day whose records lack what some hotels' ledger and readings already say. */
export async function readUnrecordedDay(db: Database): Promise<Day | null> {
  const latest = db.selectFrom('owed_assessments').select(sql<Day | null>`max(assessed_on)`.as('day'));
  return (await latest.executeTakeFirstOrThrow()).day;
}

export const markRecorded = (trx: Transaction) =>
  trx.deleteFrom('owed_assessments').where('assessed_on', 'is not', null).execute();

/** Whether some hotels show an arrival that others, or today's records, do not show yet. */
export async function isMidArrival(db: Database): Promise<boolean> {
  const any = db.selectFrom('owed_assessments').select('source').where('has_failed', '=', false).limit(1);
  return (await any.executeTakeFirst()) !== undefined;
}
