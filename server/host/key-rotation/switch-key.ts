import { sql } from 'kysely';
import { createAudit, OPERATOR } from '#server/api/audit/audit.ts';
import type { Resealing, SealedColumns } from '#server/engine/sealed.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { lockServersOut } from '#server/platform/secrets/key-lock.ts';
import type { Vault } from '#server/platform/secrets/vault.ts';

const SUBJECTS = Object.values(
  import.meta.glob<SealedColumns>('../../*/*/sealed.ts', { eager: true, import: 'default' }),
);

async function refuseForgottenColumns(trx: Transaction) {
  const { rows } = await sql<{ name: string }>`
    select table_name || '.' || column_name as name from information_schema.columns
    where table_schema = current_schema() and starts_with(column_name, 'sealed_')`.execute(trx);
  const forgotten = rows.find(({ name }) => !SUBJECTS.some(({ columns }) => columns.includes(name)));
  if (forgotten) throw new Failure('rotation_unknown_column', { column: forgotten.name });
}

export interface Switched {
  resealed: number;
  /** The names of the secrets that the old key did not open. */
  unreadable: string[];
}

/** Moves the whole database from one key to another, in one transaction. */
export const switchKey = (
  { db, clock, connectors }: Needs<'db' | 'clock' | 'connectors'>,
  old: Vault,
  next: Vault,
): Promise<Switched> =>
  db.transaction().execute(async (trx) => {
    await lockServersOut(trx);
    await refuseForgottenColumns(trx);
    const switched = await trx
      .updateTable('installation')
      .set({ key_check: next.keyCheck })
      .where('key_check', '=', old.keyCheck)
      .returning('key_check')
      .executeTakeFirst();
    if (!switched) throw new Failure('rotation_wrong_key');

    const outcome: Switched = { resealed: 0, unreadable: [] };
    const reseal: Resealing['reseal'] = (sealed, boundTo, name) => {
      const secret = old.open(sealed, boundTo);
      if (secret === null) {
        outcome.unreadable.push(name);
        // It stays unreadable, so the screens go on asking for it, but nothing is left under the old key.
        return next.seal('', 'nothing');
      }
      outcome.resealed++;
      return next.seal(secret, boundTo);
    };
    for (const subject of SUBJECTS) await subject.reseal({ trx, connectors, reseal });
    // Only their keyed hashes are stored, which cannot be made again.
    await trx.deleteFrom('sign_in_codes').execute();

    await createAudit({ db, clock }, OPERATOR).record(trx, { action: 'key-rotated', after: outcome });
    return outcome;
  });
