import { sql, type Expression } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';

/** By hotel. Not cached, since accepting a risk or editing the due days changes these and no record. */
export async function countFindings(db: Database, condition: Expression<boolean>) {
  const rows = await db
    .selectFrom('findings')
    .select(['property_id', sql<number>`count(*)`.as('count')])
    .where(condition)
    .groupBy('property_id')
    .execute();
  return new Map(rows.map(({ property_id, count }) => [property_id, count]));
}
