// What the ledger and the disputes say for each requirement. The counts at the end are those of `GET /findings?as_of=`.
import { sql } from 'kysely';
import type { Support } from '#contract/calls/evidence.ts';
import type { Closure } from '#contract/calls/findings.ts';
import { entryOf } from '#contract/catalogue/index.ts';
import type { Needs } from '#server/engine/services.ts';
import { canOnlyFade } from '#server/features/findings/criteria.ts';
import { closedWithin, openedWithin } from '#server/features/findings/milestones.ts';
import type { Viewpoint } from '#server/features/findings/viewpoint.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Period } from '#server/platform/time/periods.ts';
import type { OfHotel } from './gaps.ts';
import type { Origin } from './origins.ts';

interface OfOrigin {
  /** Its `key`. */
  origin: string | null;
}

function isFrom({ source, category }: Origin) {
  if (!category) return sql`source = ${source}`;
  const criteria = entryOf(source).categories.find(({ id }) => id === category)?.criteria ?? [];
  const ids = criteria.map(({ id }) => id);
  return sql`source = ${source} and ${isAnyOf('criterion', ids)}`;
}

/** In a query over `findings` or `disputes`. */
function originOfRow(origins: Origin[]) {
  const cases = origins.map((origin) => sql`when ${isFrom(origin)} then ${origin.key}::text`);
  return sql<string | null>`case ${sql.join(cases, sql` `)} end`;
}

/** The hotels, and the origins that their rows are counted under. */
interface Asked {
  hotelIds: number[];
  origins: Origin[];
}

export interface OpenCounts extends OfOrigin, OfHotel {
  criterion: string;
  open: number;
  fading: number;
  overdue: number;
}

export async function readOpenCounts(db: Database, { hotelIds, origins }: Asked, view: Viewpoint) {
  const { rows } = await sql<OpenCounts>`
    select ${originOfRow(origins)} as origin, property_id as "hotelId", criterion,
      count(*) filter (where not ${canOnlyFade}) as open,
      count(*) filter (where ${canOnlyFade}) as fading,
      count(*) filter (where ${view.isOverdue}) as overdue
    from findings where ${view.isOpen} and ${isAnyOf('property_id', hotelIds)}
    group by 1, 2, 3`.execute(db);
  return rows;
}

export type Flow = OfOrigin & NonNullable<Support['findings']>;

/** What was opened and closed in these days. */
export async function readFlows(
  { db, calendar }: Needs<'db' | 'calendar'>,
  { hotelIds, origins }: Asked,
  days: Period,
) {
  const [opened, closed] = [openedWithin(days, calendar), closedWithin(days, calendar)];
  const endedAs = (closure: Closure) => sql`closed_as = ${closure} and ${closed}`;
  const { rows } = await sql<Flow>`
    select ${originOfRow(origins)} as origin,
      count(*) filter (where ${opened}) as opened,
      count(*) filter (where ${endedAs('fixed')}) as fixed,
      percentile_cont(0.5) within group (order by date_part('epoch', closed_at - opened_at) / 86400)
        filter (where ${endedAs('fixed')}) as median_days_to_fix,
      count(*) filter (where ${endedAs('false_positive')}) as false_positives
    from findings
    where (${opened} or ${closed}) and ${isAnyOf('property_id', hotelIds)}
    group by 1`.execute(db);
  return rows;
}

export interface ExceptionCounts extends OfOrigin, OfHotel {
  accepted: number;
  selfApproved: number;
}

/** The risks that stood accepted on a day of the period, and the false positives that were upheld in it. */
export async function readExceptionCounts(
  { db, calendar }: Needs<'db' | 'calendar'>,
  { hotelIds, origins }: Asked,
  { first, last }: Period,
) {
  const [start, end] = [calendar.startOf(first), calendar.endOf(last)];
  // An old revocation hides when its dispute was upheld, so that is taken to have been at once.
  const { rows } = await sql<ExceptionCounts>`
    select ${originOfRow(origins)} as origin, property_id as "hotelId",
      count(*) filter (where kind = 'accepted_risk') as accepted,
      count(*) filter (where approved_by = asked_by) as "selfApproved"
    from (
      select property_id, source, criterion, kind, expires_on, asked_by,
        decided_by as approved_by, decided_at as approved_at
      from disputes where status = 'upheld'
      union all
      select property_id, source, criterion, kind, expires_on, asked_by, upheld_by, coalesce(upheld_at, asked_at)
      from disputes where status = 'revoked' and decided_at >= ${start}
    ) approvals
    where approved_at <= ${end} and (expires_on > ${first} or approved_at >= ${start})
      and ${isAnyOf('property_id', hotelIds)}
    group by 1, 2`.execute(db);
  return rows;
}
