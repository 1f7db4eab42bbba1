import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';

/** The machines whose applications were not scanned at a moment. They have no finding, and are in no share. */
export const readUnscanned = (db: Database, hotelIds: number[], moment: Date) =>
  db
    .selectFrom('machine_spells')
    .select(['property_id as hotelId', 'source', sql<number>`count(*)`.as('machines')])
    .where(isAnyOf('property_id', hotelIds))
    .where('opened_at', '<=', moment)
    .where(sql<boolean>`coalesce(closed_at, 'infinity') > ${moment}`)
    .where('is_scanned', '=', false)
    .groupBy(['property_id', 'source'])
    .execute();

export type Unscanned = Awaited<ReturnType<typeof readUnscanned>>;
