import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import {
  NO_DATE,
  RISK_LEVELS,
  type listAgents,
  type listLicences,
  type listRiskApplications,
  type listThreats,
} from '#contract/calls/sentinelone.ts';
import { isUpheldFalsePositive } from '#server/engine/exceptions/queries.ts';
import { liveGeneration } from '#server/engine/sources/generations.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey, page } from '#server/platform/database/paging.ts';
import { byLabel, labelled } from '#server/platform/database/label-search.ts';
import { liveAgents } from './facts.ts';

const ownSites = (db: Database) =>
  db
    .selectFrom('sites')
    .select(['id', 'external_id', 'name', 'property_id'])
    .where('source', '=', 'sentinelOne')
    .as('sites');

/** The joins always match. They are left joins so that the planner can drop them from a count. */
const siteName = sql<string>`sites.name`.as('site');

/** Must match the index's expression exactly. */
const WORST_FIRST = sql`array_position(array[${sql.join(RISK_LEVELS.map((level) => sql.lit(level)))}], risk_level)`;

const dateOrNone = (date: Date | null) => date?.toISOString() ?? NO_DATE;
const neverFirst = (column: string) => sql`coalesce(${sql.ref(column)}, '-infinity')`;

export async function agents(db: Database, request: QueryOf<typeof listAgents>) {
  const query = liveAgents(db)
    .leftJoin(ownSites(db), 'sites.external_id', 'agents.site')
    .select(['agents.id as pid', siteName, 'uuid as vin', 'agents.name', 'type', 'system'])
    .select(['updated_at', 'last_scan_at']);
  const { rows, total } = await page(query, request, {
    search: ['agents.name'],
    searchAlso: ['sites.name', 'type', 'system', 'agents.id', 'uuid'],
    sorts: {
      name: sortKey('agents.name'),
      site: sortKey('sites.name'),
      type: sortKey('type'),
      system: sortKey('system'),
      updated_at: neverFirst('updated_at'),
      last_scan: neverFirst('last_scan_at'),
    },
    defaultSort: 'name',
    tieBreak: ['agents.id'],
    joined: { site: 'sites.id' },
  });
  return {
    agents: rows.map(({ updated_at, last_scan_at, ...agent }) => ({
      ...agent,
      updated_at: dateOrNone(updated_at),
      last_scan: dateOrNone(last_scan_at),
    })),
    total,
  };
}

export async function licences(db: Database, request: QueryOf<typeof listLicences>) {
  const query = db
    .selectFrom('sentinelone_licences')
    .innerJoin(ownSites(db), 'sites.external_id', 'site')
    .select(['sites.id as pid', 'sites.name', 'active', 'allowed'])
    .where('generation', '=', liveGeneration('sentinelOne'));
  const { rows, total } = await page(query, request, {
    search: ['sites.name'],
    sorts: { name: sortKey('sites.name'), active: 'active' },
    defaultSort: 'name',
    tieBreak: ['sites.id'],
  });
  return { licences: rows, total };
}

export async function riskApplications(db: Database, request: QueryOf<typeof listRiskApplications>) {
  const query = db
    .selectFrom('sentinelone_applications as applications')
    .leftJoin('sentinelone_agents as agents', (join) =>
      join.onRef('agents.generation', '=', 'applications.generation').onRef('agents.id', '=', 'agent_id'),
    )
    .leftJoin(ownSites(db), 'sites.external_id', 'agents.site')
    .where('applications.generation', '=', liveGeneration('sentinelOne'))
    .select([
      siteName,
      sql<string>`agents.name`.as('computer'),
      'risk_level',
      'applications.name as application',
    ]);
  const { rows, total } = await page(query, request, {
    search: ['applications.name'],
    searchAlso: [
      'sites.name',
      'agents.name',
      byLabel('risk_level', RISK_LEVELS, (t, level) => t(`sentinelOnePages.riskLevels.${level}`)),
    ],
    sorts: {
      name: sortKey('applications.name'),
      application: sortKey('applications.name'),
      site: sortKey('sites.name'),
      computer: sortKey('agents.name'),
      risk_level: WORST_FIRST,
    },
    defaultSort: 'risk_level',
    tieBreak: ['applications.name', 'applications.agent_id'],
    joined: { site: 'sites.id', computer: 'agents.id' },
  });
  return { riskApplications: rows, total };
}

const isUpheld = isUpheldFalsePositive('sentinelOne', sql`'threat:' || threats.id`);

export async function threats(db: Database, request: QueryOf<typeof listThreats>) {
  const query = db
    .selectFrom('sentinelone_threats as threats')
    .innerJoin(ownSites(db), 'sites.external_id', 'threats.site')
    .select(['threats.id as pid', 'sites.name as site', 'computer', 'detected_at', 'threats.name'])
    .select(['classification', 'action', 'is_resolved', 'is_false_positive as false_positive'])
    .select(isUpheld.as('dispute_upheld'));
  const { rows, total } = await page(query, request, {
    search: ['threats.name'],
    searchAlso: [
      'sites.name',
      'computer',
      'classification',
      'action',
      labelled(sql`is_resolved`, (t) => t('sentinelOnePages.resolved')),
      labelled(sql`not is_resolved`, (t) => t('sentinelOnePages.notResolved')),
      labelled(sql`is_false_positive`, (t) => t('sentinelOnePages.falsePositive')),
      labelled(isUpheld, (t) => t('integrations.upheld')),
    ],
    sorts: {
      name: sortKey('threats.name'),
      site: sortKey('sites.name'),
      computer: sortKey('computer'),
      date: 'detected_at',
      classification: sortKey('classification'),
      is_resolved: 'is_resolved',
    },
    defaultSort: '-date',
    tieBreak: ['threats.id'],
  });
  return {
    threats: rows.map(({ detected_at, ...threat }) => ({ ...threat, date: detected_at.toISOString() })),
    total,
  };
}
