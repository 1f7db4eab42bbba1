import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { urgentFindings } from '#server/outputs/attention/urgent.ts';
import type { NewlyUrgent } from './rules.ts';

/** The spells that are urgent now and were not at the last detection. Each is given once. */
export async function takeNewlyUrgent(trx: Transaction): Promise<NewlyUrgent[]> {
  await trx
    .deleteFrom('watched_findings')
    .where('finding_id', 'not in', urgentFindings(trx).select('id'))
    .execute();
  const spells = await urgentFindings(trx)
    .select(['id', 'property_id as hotelId', 'cap'])
    .where('id', 'not in', trx.selectFrom('watched_findings').select('finding_id'))
    .execute();
  await insertMany(
    trx,
    'watched_findings',
    spells.map(({ id }) => ({ finding_id: id })),
  );
  return spells;
}
