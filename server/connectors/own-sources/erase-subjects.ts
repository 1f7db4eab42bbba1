// For a check that starts to keep counts only. Its findings and disputes stay, with nobody named in them.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import { pidOfOwn } from '#contract/catalogue/own-sources.ts';
import { falsePositivesAt } from '#server/engine/exceptions/queries.ts';
import { isOpen } from '#server/engine/findings/spells.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import { countKeyPrefix } from './levels.ts';

type Check = Pick<OwnCheck, 'pid' | 'id'>;

const countKeyOf = (check: Check) => sql<string>`${countKeyPrefix(check)} || property_id`;

/** False positives are taken out of the count for good, so that no score moves. */
const eraseResults = (trx: Transaction, source: OwnSourceId, check: Check) =>
  trx
    .updateTable('own_results')
    .set({
      failed: sql`failed - (
        select count(*) from jsonb_array_elements_text(${falsePositivesAt('own_results.property_id', source)}) key
        where faults @> jsonb_build_array(jsonb_build_object('key', key))
      )`,
      faults: json([]),
      mended: json([]),
    })
    .where('check_id', '=', check.pid)
    .execute();

/**
 * Each hotel's oldest open finding goes on as its count, so that what was overdue stays so. A dispute or an
 * acknowledgement of one subject must not come to stand for all.
 */
async function continueAsCounts(trx: Transaction, source: OwnSourceId, check: Check) {
  const oldest = trx
    .selectFrom('findings')
    .distinctOn('property_id')
    .select('id')
    .where('source', '=', source)
    .where('criterion', '=', check.id)
    .where(isOpen)
    .where(
      sql<boolean>`not exists (
        select from disputes where disputes.property_id = findings.property_id and finding_key = key
      )`,
    )
    .orderBy('property_id')
    .orderBy(sql`acknowledged_at is not null`)
    .orderBy('id');
  await trx
    .updateTable('findings')
    .set({ subject: '', detail: '', key: countKeyOf(check) })
    .where('id', 'in', oldest)
    .execute();
}

export async function eraseSubjects(trx: Transaction, source: OwnSourceId, check: Check) {
  await eraseResults(trx, source, check);
  // An import that is not accepted yet names them too, and will be refused.
  await trx.deleteFrom('own_staged_results').where('source_id', '=', pidOfOwn(source)).execute();
  await continueAsCounts(trx, source, check);
  await trx.deleteFrom('former_finding_texts').where('criterion', '=', check.id).execute();

  // A guessed name could be tested against a key. With a salt that is not kept it cannot, yet disputes still match.
  const salt = randomUUID();
  for (const [table, column] of [
    ['findings', 'key'],
    ['disputes', 'finding_key'],
  ] as const) {
    const key = sql.ref(column);
    await sql`
      update ${sql.table(table)} set subject = '', detail = '',
        ${key} = 'erased-' || left(encode(sha256(convert_to(${salt} || ${key}, 'utf8')), 'hex'), 20)
      where source = ${source} and criterion = ${check.id} and ${key} <> ${countKeyOf(check)}`.execute(trx);
  }
}
