import { sql } from 'kysely';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';

const BLANK = { subject: '', detail: '' };

/**
 * For a check that starts to keep counts only. Its findings and disputes stay, with nobody named in them.
 * Their keys go too, since a guessed name could be tested against a hash.
 */
export async function eraseSubjects(
  trx: Transaction,
  source: OwnSourceId,
  check: Pick<OwnCheck, 'pid' | 'id'>,
) {
  await trx
    .updateTable('own_results')
    .set({ faults: json([]), mended: json([]) })
    .where('check_id', '=', check.pid)
    .execute();
  await trx.deleteFrom('former_finding_texts').where('criterion', '=', check.id).execute();
  await trx
    .updateTable('findings')
    .set({ ...BLANK, key: sql`'erased-' || id` })
    .where('source', '=', source)
    .where('criterion', '=', check.id)
    .execute();
  await trx
    .updateTable('disputes')
    .set({ ...BLANK, finding_key: sql`'erased-dispute-' || id` })
    .where('source', '=', source)
    .where('criterion', '=', check.id)
    .execute();
}
