import type { OwnCheck } from '#contract/calls/own-sources.ts';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';

const BLANK = { subject: '', detail: '' };

/** For a check that starts to keep counts only. Its findings and disputes stay, with nobody named in them. */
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
  for (const table of ['findings', 'disputes'] as const)
    await trx
      .updateTable(table)
      .set(BLANK)
      .where('source', '=', source)
      .where('criterion', '=', check.id)
      .execute();
}
