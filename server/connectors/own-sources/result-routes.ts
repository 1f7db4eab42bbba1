import type { QueryOf } from '#contract/call.ts';
import {
  listOwnResults,
  removeOwnResults,
  type OwnResult,
  type OwnSource,
} from '#contract/calls/own-sources.ts';
import { checkId } from '#contract/catalogue/own-sources.ts';
import { readProperty } from '#server/accounts/hotels/queries.ts';
import { route, type Route } from '#server/api/http/route.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { page, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { staleAfter } from './levels.ts';
import { readOwnSource } from './queries.ts';
import { selectResults } from './results.ts';
import { admitResults } from './staged-results.ts';

async function listResults(
  db: Database,
  source: OwnSource,
  request: QueryOf<typeof listOwnResults>,
  now: Date,
) {
  const all = selectResults(db, source.pid)
    .innerJoin('properties', 'properties.id', 'property_id')
    .select(['property_id', 'properties.name', 'check_id', 'kind', 'failed', 'total', 'arrived_at'])
    .where('status', '!=', 'sold');
  const { rows, total } = await page(all, request, {
    search: 'properties.name',
    searchAlso: ['own_checks.name'],
    sorts: {
      hotel: sortKey('properties.name'),
      check: sortKey('own_checks.name'),
      failed: 'failed',
      arrived_at: 'arrived_at',
    },
    defaultSort: 'hotel',
    tieBreak: ['property_id', 'check_id'],
  });
  const results = rows.map((row): OwnResult => ({
    hotel: { pid: row.property_id, name: row.name },
    criterion: checkId({ kind: row.kind, pid: row.check_id }),
    failed: row.failed,
    total: row.total,
    arrived_at: row.arrived_at.toISOString(),
    is_stale: new Date(staleAfter(row.arrived_at, source.stale_after_days)) <= now,
  }));
  return { results, total };
}

export const resultRoutes = ({ scores, clock }: Needs<'scores' | 'clock'>): Route[] => [
  route(listOwnResults, async ({ db, params, query }) =>
    listResults(db, await readOwnSource(db, params.pid), query, clock.now()),
  ),

  route(removeOwnResults, ({ params, query: { criterion }, audit }) =>
    scores.change(async ({ trx, reread }) => {
      const source = await readOwnSource(trx, params.pid);
      const hotel = await readProperty(trx, params.hotel);
      const chosen = source.checks.filter(({ id }) => !criterion || id === criterion).map(({ pid }) => pid);
      await admitResults(trx, source.pid, [hotel.pid]);
      const removed = await trx
        .deleteFrom('own_results')
        .where('property_id', '=', hotel.pid)
        .where(isAnyOf('check_id', chosen))
        .returning('check_id')
        .execute();
      if (removed.length === 0) throw new Refusal(404, 'no_such_results');

      await reread(source.id, [hotel.pid]);
      const checks = source.checks.filter(({ pid }) => removed.some(({ check_id }) => check_id === pid));
      await audit.record(trx, {
        action: 'own-results-removed',
        hotels: [hotel.pid],
        subject: `${hotel.name}: ${source.name}`,
        before: { checks: checks.map(({ name }) => name) },
      });
    }),
  ),
];
