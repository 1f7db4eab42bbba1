import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';

/**
 * For a source that is read at every rescoring, and seldom changes: runs `record` unless `inputs`, which must be all
 * that its findings depend on, are what they were the last time.
 */
export async function unlessUnchanged(
  trx: Transaction,
  source: SourceId,
  inputs: unknown,
  record: () => Promise<void>,
) {
  const digest = createHash('sha256').update(JSON.stringify(inputs)).digest('base64');
  const ledger = await trx.selectFrom('ledger').select('digests').executeTakeFirst();
  if (ledger?.digests[source] === digest) return;
  await record();
  await trx
    .updateTable('ledger')
    .set({ digests: sql`digests || ${json({ [source]: digest })}` })
    .execute();
}
