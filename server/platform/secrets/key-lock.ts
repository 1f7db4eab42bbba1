// On PostgreSQL, this keeps a server from working with a key that is being replaced, or has been. Such a server would
// take every secret for missing, and seal new ones that no other could read. The embedded database has its folder's lock.
import { sql } from 'kysely';
import type { Transaction } from '#server/platform/database/database.ts';
import type { Admit } from '#server/platform/database/pools.ts';
import { Failure, Refusal } from '#server/platform/problems/failure.ts';

const LOCK = "hashtext('secret key')";

/** Without the probes, PostgreSQL would keep the lock of a server that has vanished for hours. */
const SHARE_LOCK = `set tcp_keepalives_idle = 60; select pg_advisory_lock_shared(${LOCK})`;

/** Each connection shares the lock for as long as it lives, so the key needs checking only when one opens. */
export function createKeyGuard() {
  let ownCheck: string | undefined;

  const admit: Admit = async (client) => {
    await client.query(SHARE_LOCK);
    if (ownCheck === undefined) return;
    const { rowCount } = await client.query('select from installation where key_check <> $1', [ownCheck]);
    if (rowCount) throw new Refusal(503, 'secret_key_rotated');
  };
  return { admit, holdTo: (keyCheck: string) => void (ownCheck = keyCheck) };
}

/** Keeps servers out until the transaction ends. It refuses while any is connected. */
export async function lockServersOut(trx: Transaction): Promise<void> {
  const { rows } = await sql`select where pg_try_advisory_xact_lock(${sql.raw(LOCK)})`.execute(trx);
  if (rows.length === 0) throw new Failure('rotation_while_running');
}
