import { sql, type Expression } from 'kysely';
import type { DisputeStatus } from '#contract/calls/disputes.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** A dispute's status, in a query over `disputes`. Expiry by date is computed here, so it needs no job. */
export const statusOn = (today: Day) => sql<DisputeStatus>`(
  case when disputes.status in ('waiting', 'upheld') and expires_on <= ${today} then 'expired' else disputes.status end
)`;

/** The keys of the findings that no longer count at the hotel whose id is in `column`. */
export const falsePositivesAt = (column: string, source: SourceId) => sql<string[]>`(
  select coalesce(jsonb_agg(finding_key), '[]') from disputes
  where disputes.property_id = ${sql.ref(column)} and disputes.source = ${source}
    and kind = 'false_positive' and status = 'upheld'
)`;

/** In a query over `sites`: whether this finding was upheld as a false positive at the site's hotel. */
export const isUpheldFalsePositive = (source: SourceId, key: Expression<string>) => sql<boolean>`exists (
  select from disputes
  where disputes.property_id = sites.property_id and disputes.source = ${source} and finding_key = ${key}
    and kind = 'false_positive' and status = 'upheld'
)`;

/** A hotel's disputes that are waiting or in force. A finding has at most one. */
export const readActiveDisputes = (db: Database, hotelId: number, today: Day) =>
  db
    .selectFrom('disputes')
    .select(['id as pid', 'source', 'finding_key', 'kind', 'status', 'expires_on'])
    .where('property_id', '=', hotelId)
    .where(statusOn(today), 'in', ['waiting', 'upheld'])
    .execute();
