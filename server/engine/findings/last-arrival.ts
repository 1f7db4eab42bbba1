import { sql } from 'kysely';
import { CHECK_KINDS } from '#contract/catalogue/own-sources.ts';

/** Undoes `checkId`. Null for any other criterion. */
const checkPid = sql`substring(findings.criterion from ${sql.lit(`^(?:${CHECK_KINDS.join('|')})-([0-9]+)$`)})::integer`;

const isOwed = sql`exists (
  select from owed_assessments owed
  where (owed.source, owed.property_id) = (findings.source, findings.property_id) and assessed_on is null
)`;

/**
 * In a query over `findings`: when the data that could show it last arrived, for its site or for its check. Null while
 * the ledger has yet to follow that data.
 */
export const lastArrival = sql<Date | null>`case when not ${isOwed} then coalesce(
  (select arrived_at from sites where sites.id = findings.site_id),
  (select arrived_at from own_results where own_results.property_id = findings.property_id and check_id = ${checkPid})
) end`;
