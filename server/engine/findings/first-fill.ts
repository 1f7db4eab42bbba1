// An upgrade fills the ledger with what was already wrong. Those spells were not opened by anything that happened then.
import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';

export const isOfFirstFill = sql<boolean>`(findings.id <= (select last_filled_id from ledger))`;

/** Marks every spell so far as one of the first fill. */
export async function markFirstFill(db: Database): Promise<void> {
  await sql`update ledger set last_filled_id = (select coalesce(max(id), 0) from findings)`.execute(db);
}
