import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { Incident, listIncidents } from '#contract/calls/threatspikelabs.ts';
import { isUpheldFalsePositive } from '#server/engine/exceptions/queries.ts';
import type { Database } from '#server/platform/database/database.ts';
import { folded, page } from '#server/platform/database/paging.ts';

export async function readIncidents(db: Database, request: QueryOf<typeof listIncidents>) {
  const query = db
    .selectFrom('incidents')
    .innerJoin('sites', 'sites.id', 'site_id')
    .selectAll('incidents')
    .select('sites.name as site')
    .select(isUpheldFalsePositive('threatSpikeLabs', sql`incidents.id::text`).as('dispute_upheld'));
  const { rows, total } = await page(query, request, {
    search: ['category'],
    sorts: {
      name: folded('category'),
      category: folded('category'),
      site: folded('sites.name'),
      date: 'occurred_at',
      false_positive: 'is_false_positive',
    },
    defaultSort: '-date',
    tieBreak: ['incidents.id'],
  });

  const incidents = rows.map((row): Incident => ({
    pid: row.id,
    site: row.site,
    category: row.category,
    false_positive: row.is_false_positive,
    dispute_upheld: row.dispute_upheld,
    data: row.data,
    date: row.occurred_at.toISOString(),
    unknown_type: row.type === null,
  }));
  return { incidents, total };
}
