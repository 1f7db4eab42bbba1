// Two cases in which the planner's own way through history is several times slower. Neither changes an answer.
import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import { findingFilters, type listFindings } from '#contract/calls/findings.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Matching } from './matching.ts';
import { capRank, rankOf, type Viewpoint } from './viewpoint.ts';

type Request = QueryOf<typeof listFindings>;

const FEW_MATCHES = 2000;

/**
 * To fill a page, the planner follows the list's order until it has enough, which for a rare word visits every
 * closed spell out of turn. One straight read gives all of a rare word's matches, and stops early for a common one.
 */
export async function narrowIfFew(
  db: Database,
  query: Matching,
  { search, status = 'open', as_of }: Request,
) {
  if (!search || status === 'open' || as_of) return query;
  const first = await query
    .select('findings.id')
    .limit(FEW_MATCHES + 1)
    .execute();
  const ids = first.map(({ id }) => id);
  return ids.length > FEW_MATCHES ? query : db.selectFrom('findings').where(isAnyOf('findings.id', ids));
}

const NARROWING = [...findingFilters.omit({ as_of: true, status: true }).keyof().options, 'search'] as const;

/**
 * No index has a past day's severities, so all that was open on it would be fetched and sorted. But few spells have
 * changed severity since: a page is among those few and the first of the others in today's order.
 */
export function shortlist(db: Database, query: Matching, { end }: Viewpoint, request: Request): Matching {
  const { limit, offset = 0, sort = 'severity' } = request;
  if (!end || !limit || sort !== 'severity') return query;

  // To follow the index of that order with a filter could read the whole history. Adding 0 hides the index.
  const isFiltered = NARROWING.some((name) => request[name] !== undefined);
  const rank = rankOf(sql`severity`);
  const ids = query.select('findings.id');
  const regraded = ids.where('regraded_at', '>', end);
  const firstOfOthers = ids
    .where(sql<boolean>`(regraded_at > ${end}) is not true`)
    .orderBy(isFiltered ? sql`${rank} + 0` : rank, 'desc')
    .orderBy(capRank, 'desc')
    .orderBy('opened_at', 'desc')
    .orderBy('findings.id', 'desc')
    .limit(offset + limit);
  return db
    .selectFrom('findings')
    .where(sql<boolean>`findings.id = any(array(${regraded} union all ${firstOfOthers}))`);
}
