// An import or a sync is a delivery. It is staged in batches, which change nothing, and accepted in one short
// transaction. From then on it is sure to be stored whole, by `settleDeliveries`, even if the server stops first.
import { sql } from 'kysely';
import type { ObsoleteGenerations } from '#server/engine/connector.ts';
import { Overtaken } from '#server/engine/overtaken.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';

/** Serializes writes to incidents until the transaction ends. Take it after the scores' lock, never before. */
export const lockIncidents = (trx: Transaction) => advisoryLock(trx, 'incidents');

interface Origin {
  /** The sync's. An import has none. */
  generation?: number;
  restoresDeleted?: boolean;
}

export async function openDelivery(db: Database, { generation, restoresDeleted = false }: Origin) {
  const { id } = await db
    .insertInto('incident_deliveries')
    .values({ generation, restores_deleted: restoresDeleted })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

const giveUp = (db: Database) => db.deleteFrom('incident_deliveries').where('last_listed_id', 'is', null);

export async function giveUpDelivery(db: Database, id: number) {
  await giveUp(db).where('id', '=', id).execute();
}

export async function giveUpSyncs(db: Database, { upTo }: ObsoleteGenerations) {
  await giveUp(db).where('generation', '<=', upTo).execute();
}

/** Their plans rest on incidents that are about to change, so they start again. This also clears any that crashed. */
export async function overtakeImports(trx: Transaction) {
  await lockIncidents(trx);
  await giveUp(trx).where('generation', 'is', null).execute();
}

export async function acceptDelivery(trx: Transaction, id: number) {
  await lockIncidents(trx);
  const accepted = await trx
    .updateTable('incident_deliveries')
    .set({ last_listed_id: sql`(select coalesce(max(id), 0) from incidents)` })
    .where('id', '=', id)
    .returning('id')
    .executeTakeFirst();
  if (!accepted) throw new Overtaken();
  await overtakeImports(trx);
}

/** Keeps a list from showing part of a delivery's new incidents. */
export const isListed = sql<boolean>`incidents.id <= (
  select coalesce(min(last_listed_id), ${sql.lit(2 ** 31 - 1)}) from incident_deliveries
)`;
