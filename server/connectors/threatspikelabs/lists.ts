import { sql, type InferResult } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { Incident, listIncidents } from '#contract/calls/threatspikelabs.ts';
import { isUpheldFalsePositive } from '#server/engine/exceptions/queries.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey, page } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { labelled } from '#server/platform/database/label-search.ts';
import { isListed } from './deliveries.ts';
import { typesMatching } from './incident.ts';

const isUpheld = isUpheldFalsePositive('threatSpikeLabs', sql`incidents.id::text`);

const selectIncidents = (db: Database) =>
  db
    .selectFrom('incidents')
    .innerJoin('sites', 'sites.id', 'site_id')
    .selectAll('incidents')
    .select('sites.name as site')
    .select(isUpheld.as('dispute_upheld'));

const toIncident = (row: InferResult<ReturnType<typeof selectIncidents>>[number]) =>
  ({
    pid: row.id,
    site: row.site,
    site_pid: row.site_id,
    category: row.category,
    type: row.type,
    false_positive: row.is_false_positive,
    dispute_upheld: row.dispute_upheld,
    data: row.data,
    date: row.occurred_at.toISOString(),
    unknown_type: row.type === null,
  }) satisfies Incident;

export async function readIncident(db: Database, id: number) {
  const row = await selectIncidents(db).where('incidents.id', '=', id).executeTakeFirst();
  if (!row) throw new Refusal(404, 'no_such_incident');
  return toIncident(row);
}

export async function readIncidents(db: Database, request: QueryOf<typeof listIncidents>) {
  const { rows, total } = await page(selectIncidents(db).where(isListed), request, {
    // The page shows a type in words, so those are what is typed.
    search: ['category', (text) => isAnyOf('type', typesMatching(text))],
    searchAlso: [
      'sites.name',
      'data',
      labelled(sql`type is null`, (t) => t('threatSpikePages.unknownType')),
      labelled(isUpheld, (t) => t('integrations.upheld')),
    ],
    sorts: {
      name: sortKey('category'),
      category: sortKey('category'),
      site: sortKey('sites.name'),
      date: 'occurred_at',
      false_positive: 'is_false_positive',
    },
    defaultSort: '-date',
    tieBreak: ['incidents.id'],
  });
  return { incidents: rows.map(toIncident), total };
}
