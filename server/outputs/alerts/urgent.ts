import { sql } from 'kysely';
import { isUrgent } from '#server/engine/findings/conditions.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { urgentFindings } from '#server/outputs/attention/urgent.ts';
import type { NewlyUrgent } from './rules.ts';

/** The spells that are urgent now and were not at the last detection. Each is given once. */
export async function takeNewlyUrgent(trx: Transaction): Promise<NewlyUrgent[]> {
  // Not `not in`, which takes quadratic time once its list outgrows the database's working memory.
  await trx
    .deleteFrom('watched_findings')
    .where(sql<boolean>`not exists (select from findings where findings.id = finding_id and ${isUrgent})`)
    .execute();
  const spells = await urgentFindings(trx)
    .select(['id', 'property_id as hotelId', 'cap'])
    .where(sql<boolean>`not exists (select from watched_findings where finding_id = findings.id)`)
    .execute();
  await insertMany(
    trx,
    'watched_findings',
    spells.map(({ id }) => ({ finding_id: id })),
  );
  return spells;
}
