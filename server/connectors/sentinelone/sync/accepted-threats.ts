// Threats outlive a generation. Those that the live one staged are moved into place after the switch, a few at a time.
import { sql } from 'kysely';
import { liveGeneration } from '#server/engine/sources/generations.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { retryWhileBusy } from '#server/platform/database/errors.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { letOthersIn } from '#server/platform/database/turns.ts';
import type { ThreatRow } from '../tables.ts';

const BATCH_ROWS = 500;

const FIELDS: (keyof ThreatRow)[] = [
  'site',
  'agent_id',
  'computer',
  'name',
  'classification',
  'action',
  'detected_at',
  'is_resolved',
  'is_mitigated',
  'is_false_positive',
  'future_date',
];

const fields = (prefix = '') => sql.join(FIELDS.map((field) => sql.ref(prefix + field)));

const accepted = (db: Database) =>
  db
    .selectFrom('sentinelone_staged_threats')
    .select(sql`ctid`.as('ctid'))
    .where('generation', '=', liveGeneration('sentinelOne'));

const hasAccepted = async (db: Database) => (await accepted(db).limit(1).executeTakeFirst()) !== undefined;

async function moveBatch(trx: Transaction) {
  await advisoryLock(trx, 'scores');
  await sql`
    with moved as (delete from sentinelone_staged_threats where ctid = any(array${accepted(trx).limit(BATCH_ROWS)}) returning *)
    insert into sentinelone_threats as known (id, ${fields()}) select id, ${fields()} from moved
    on conflict (id) do update set (${fields()}) = (${fields('excluded.')})
    where (${fields('known.')}) is distinct from (${fields('excluded.')})`.execute(trx);
}

export async function settleThreats(db: Database): Promise<void> {
  while (await hasAccepted(db)) {
    await retryWhileBusy(() => db.transaction().execute(moveBatch));
    await letOthersIn();
  }
}

/** There are none left unless a change comes between a switch and its settling. */
export async function admitThreats(trx: Transaction): Promise<void> {
  while (await hasAccepted(trx)) await moveBatch(trx);
}
