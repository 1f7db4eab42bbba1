// The batches of a delivery: put aside first, and stored one a transaction once it is accepted.
import { sql } from 'kysely';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { inTransaction, storableJson } from '#server/platform/database/sql.ts';
import { batchesOf, letOthersIn } from '#server/platform/database/turns.ts';
import { lockIncidents, overtakeImports } from './deliveries.ts';
import { SOURCE } from './sites.ts';
import { changesAt, FIELDS, saveChanges, type Row } from './store.ts';

export const BATCH_ROWS = 1000;
/** This much data takes as long to store as another row. */
const CHARACTERS_A_ROW = 500;

const weightOf = ({ data }: Row) => 1 + Math.floor(data.length / CHARACTERS_A_ROW);

/** `site` is its external id. No two of the rows may share a key, but a later call's row replaces an earlier one's. */
export async function stageIncidents(db: Database, deliveryId: number, site: string, rows: Row[]) {
  for (const batch of batchesOf(rows, weightOf, BATCH_ROWS)) {
    await db
      .insertInto('staged_incidents')
      .values({ delivery_id: deliveryId, site, incidents: storableJson(batch) })
      .execute();
    await letOthersIn();
  }
}

/** Takes a site's batches out of a delivery. They are deleted like those of one that was given up. */
export async function unstageSite(db: Database, deliveryId: number, site: string) {
  await db
    .updateTable('staged_incidents')
    .set({ delivery_id: null })
    .where('delivery_id', '=', deliveryId)
    .where('site', '=', site)
    .execute();
}

const fieldsOf = (table: string) => sql.join(FIELDS.map((field) => sql.ref(`${table}.${field}`)));

/** Adds or updates a batch's incidents, and returns those that it left because an admin has edited them. */
async function storeUnedited(trx: Transaction, batchId: number, siteId: number) {
  const fields = sql.join(FIELDS.map((field) => sql.ref(field)));
  // The limit makes each row one look-up, where stale statistics would have the whole site read for every batch.
  const { rows } = await sql<Row>`
    with staged as (
      select staged.*, known.id, (${fieldsOf('staged')}) is distinct from (${fieldsOf('known')}) as is_news,
        key in (select key from edited_incidents where site_id = ${siteId}) as is_edited
      from json_to_recordset((select incidents::json from staged_incidents where id = ${batchId})) as staged(
        key text, category text, type text, occurred_at timestamptz, is_false_positive boolean, data text
      )
      left join lateral (
        select id, ${fields} from incidents where site_id = ${siteId} and key = staged.key limit 1
      ) known on true
    ), added as (
      insert into incidents (site_id, key, ${fields})
      select ${siteId}, key, ${fields} from staged where id is null and not is_edited
    ), updated as (
      update incidents set (${fields}) = (${fieldsOf('staged')}) from staged
      where incidents.id = staged.id and incidents.id = any(array(select id from staged where is_news and id is not null and not is_edited))
    )
    select key, ${fields} from staged where is_edited`.execute(trx);
  return rows;
}

/** The few that an admin has corrected or deleted are merged value by value. */
async function storeBatch(trx: Transaction, batchId: number, siteId: number, restoresDeleted: boolean) {
  const edited = await storeUnedited(trx, batchId, siteId);
  const reports = new Map(
    edited.map(({ key, category, occurred_at, is_false_positive, data }) => [
      key,
      { id: '', category, occurredAt: occurred_at, isFalsePositive: is_false_positive, data },
    ]),
  );
  await saveChanges(trx, siteId, await changesAt(trx, siteId, reports, restoresDeleted));
}

/** The oldest batch of a delivery that was accepted or given up. */
const readNextBatch = (db: Database) =>
  db
    .selectFrom('staged_incidents as batch')
    .leftJoin('incident_deliveries as delivery', 'delivery.id', 'delivery_id')
    .leftJoin('sites', (join) => join.on('source', '=', SOURCE).onRef('external_id', '=', 'site'))
    .select(['batch.id', 'sites.id as siteId', 'restores_deleted as restoresDeleted'])
    .where(sql<boolean>`(delivery.id is null or last_listed_id is not null)`)
    .orderBy('batch.id')
    .limit(1)
    .executeTakeFirst();

/** Returns whether there was a batch. */
async function settleNext(trx: Transaction): Promise<boolean> {
  await lockIncidents(trx);
  const batch = await readNextBatch(trx);
  if (!batch) {
    await trx.deleteFrom('incident_deliveries').where('last_listed_id', 'is not', null).execute();
    return false;
  }
  const { id, siteId, restoresDeleted } = batch;
  if (siteId !== null && restoresDeleted !== null) await storeBatch(trx, id, siteId, restoresDeleted);
  await trx.deleteFrom('staged_incidents').where('id', '=', id).execute();
  return true;
}

/** Stores what is left of the accepted deliveries, and deletes what is left of those that were given up. */
export async function settleDeliveries(db: Database) {
  while (await inTransaction(db, settleNext)) await letOthersIn();
}

/** An import stages each corrected incident with its corrections, which would undo any that came before it is stored. */
export async function makeWayForEdit(trx: Transaction) {
  await settleDeliveries(trx);
  await overtakeImports(trx);
}
