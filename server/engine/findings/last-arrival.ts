import { sql } from 'kysely';
import { CHECK_KINDS } from '#contract/catalogue/own-sources.ts';

/** Undoes `checkId`. Null for any other criterion. */
const checkPid = sql`substring(findings.criterion from ${sql.lit(`^(?:${CHECK_KINDS.join('|')})-([0-9]+)$`)})::integer`;

/** In a query over `findings`: when the data that could show it last arrived, for its site or for its check. */
export const lastArrival = sql<Date | null>`coalesce(
  (select arrived_at from sites where sites.id = findings.site_id),
  (select arrived_at from own_results where own_results.property_id = findings.property_id and check_id = ${checkPid})
)`;
