import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listDnsRequests, listDnsThreats, listFilteredCategories } from '#contract/calls/dnsfilter.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey, matches, page } from '#server/platform/database/paging.ts';
import { windowOf } from '#server/scoring/measures.ts';
import { criterionOf } from './categories.ts';
import { COUNTS } from './collect-traffic.ts';

type ListNeeds = Needs<'db' | 'clock' | 'calendar'>;

/** Each listed site with its counts over the 30 days up to the last good sync, as the score sees them. */
async function siteTotals({ db, clock, calendar }: ListNeeds) {
  const source = await db
    .selectFrom('sources')
    .select('last_success_at')
    .where('source', '=', 'dnsFilter')
    .executeTakeFirst();
  const { first, last } = windowOf({ asOf: source?.last_success_at ?? clock.now(), calendar });

  const totals = db
    .selectFrom('sites')
    .leftJoin('dns_traffic', (join) =>
      join.onRef('site_id', '=', 'sites.id').on('day', '>=', first).on('day', '<=', last),
    )
    .select(['sites.id', 'sites.name'])
    .select(COUNTS.map((count) => sql<number>`coalesce(sum(${sql.ref(count)}), 0)`.as(count)))
    .where('source', '=', 'dnsFilter')
    .where('is_listed', '=', true)
    .groupBy(['sites.id', 'sites.name']);
  return totals.as('totals');
}

export async function readRequests(needs: ListNeeds, request: QueryOf<typeof listDnsRequests>) {
  const totals = needs.db.selectFrom(await siteTotals(needs));
  const paged = page(totals.select(['id as pid', 'name', 'requests as total_requests', 'blocked']), request, {
    search: ['name'],
    sorts: { name: sortKey('name'), pid: 'id', total_requests: 'requests', blocked: 'blocked' },
    defaultSort: 'name',
    tieBreak: ['id'],
    isCostly: true,
  });
  const summed = totals
    .select(sql<number>`coalesce(sum(requests), 0)`.as('total_requests'))
    .where(matches(['name'], request.search ?? ''))
    .executeTakeFirstOrThrow();
  const [{ rows, total }, { total_requests }] = await Promise.all([paged, summed]);
  return { requests: rows, total, total_requests };
}

export async function readThreats(needs: ListNeeds, request: QueryOf<typeof listDnsThreats>) {
  const totals = needs.db.selectFrom(await siteTotals(needs));
  const { rows, total } = await page(totals.selectAll(), request, {
    search: ['name'],
    sorts: {
      name: sortKey('name'),
      site: sortKey('name'),
      requests: 'requests',
      blocked: 'blocked',
      phishing: 'phishing',
      proxy: 'proxy',
      botnet: 'botnet',
      cryptomining: 'cryptomining',
      malware: 'malware',
      new_domain: 'domain',
      translation: 'translation',
      policy: 'policy',
      other: 'other',
    },
    defaultSort: 'site',
    tieBreak: ['id'],
    isCostly: true,
  });
  const threats = rows.map(({ id: _id, name, domain, ...counts }) => ({
    site: name,
    new_domain: domain,
    ...counts,
  }));
  return { threats, total };
}

export async function readCategories(db: Database, request: QueryOf<typeof listFilteredCategories>) {
  const { rows, total } = await page(db.selectFrom('dns_categories').selectAll(), request, {
    search: ['name'],
    searchAlso: ['description'],
    sorts: { name: sortKey('name'), security: 'is_security', internal: 'is_internal' },
    defaultSort: 'name',
    tieBreak: ['external_id'],
  });
  const filteredCategories = rows.map(({ name, description, is_security, is_internal }) => ({
    name,
    description,
    security: is_security,
    internal: is_internal,
    criterion: criterionOf({ name, isSecurity: is_security }),
  }));
  return { filteredCategories, total };
}
