import { sql } from 'kysely';
import { deleteInBatches, isStillScored } from '#server/engine/retention/delete-in-batches.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { paced } from '#server/platform/time/paced.ts';
import type { Report } from './incident.ts';
import { merge } from './merge.ts';
import type { IncidentValues } from './tables.ts';

/** One site's incidents, by deduplication key. */
type Reports = Map<string, Report>;

export const FIELDS = ['category', 'type', 'occurred_at', 'is_false_positive', 'data'] as const;

export type Row = IncidentValues & { key: string };

/** Spelt out, since a spread costs many times as much. */
export const rowOf = (
  key: string,
  { category, type, occurred_at, is_false_positive, data }: IncidentValues,
): Row => ({ key, category, type, occurred_at, is_false_positive, data });

export interface Changes {
  added: Row[];
  updated: Row[];
  /** What the source now says of the updated incidents that an admin had corrected. */
  reported: Row[];
  /** The keys of the added incidents that an admin had deleted. */
  restored: string[];
  /** How many are left out because an admin deleted them. */
  deleted: number;
}

/** Batch size, to bound memory. */
const BATCH_ROWS = 1000;

async function readByKey(
  db: Database,
  table: 'incidents' | 'edited_incidents',
  siteId: number,
  keys: string[],
) {
  const rows = await db
    .selectFrom(table)
    .select(['key', ...FIELDS])
    .where('site_id', '=', siteId)
    .where(isAnyOf('key', keys))
    .execute();
  return new Map(rows.map((row) => [row.key, row]));
}

function* inBatches(reports: Reports): Generator<[string, Report][]> {
  const batch: [string, Report][] = [];
  for (const entry of reports) if (batch.push(entry) === BATCH_ROWS) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

/** What these reports would change at a site. In a dry run, a new site has no id. */
export async function changesAt(
  db: Database,
  siteId: number | undefined,
  reports: Reports,
  restoresDeleted = false,
): Promise<Changes> {
  const changes: Changes = { added: [], updated: [], reported: [], restored: [], deleted: 0 };
  for await (const batch of paced(inBatches(reports))) {
    const keys = batch.map(([key]) => key);
    const stored = siteId === undefined ? undefined : await readByKey(db, 'incidents', siteId, keys);
    const edited = siteId === undefined ? undefined : await readByKey(db, 'edited_incidents', siteId, keys);

    for (const [key, report] of batch) {
      const merged = merge(report, { stored: stored?.get(key), reported: edited?.get(key) }, restoresDeleted);
      if (merged.outcome === 'deleted') changes.deleted += 1;
      if (merged.outcome === 'restored') changes.restored.push(key);
      if (merged.outcome === 'updated' && merged.reported) changes.reported.push(rowOf(key, merged.reported));
      if ('values' in merged)
        changes[merged.outcome === 'updated' ? 'updated' : 'added'].push(rowOf(key, merged.values));
    }
  }
  return changes;
}

export async function saveChanges(
  db: Database,
  siteId: number,
  { added, updated, reported, restored }: Changes,
) {
  const atSite = (rows: Row[]) => rows.map((row) => ({ site_id: siteId, ...row }));
  const upsert = { on: ['site_id', 'key'], update: FIELDS } as const;
  await insertMany(db, 'incidents', atSite([...added, ...updated]), upsert);
  await insertMany(db, 'edited_incidents', atSite(reported), upsert);
  if (restored.length === 0) return;
  await db
    .deleteFrom('edited_incidents')
    .where('site_id', '=', siteId)
    .where(isAnyOf('key', restored))
    .execute();
}

const isExpired = (table: string, before: Date) => {
  const isScored = isStillScored(`${table}.occurred_at`, sql`sites.id = ${sql.ref(`${table}.site_id`)}`);
  return sql<boolean>`occurred_at < ${before} and not ${isScored}`;
};

export async function expireIncidents(db: Database, before: Date) {
  await deleteInBatches(db, 'incidents', isExpired('incidents', before));
  await db
    .deleteFrom('edited_incidents')
    .where(isExpired('edited_incidents', before))
    .where(sql<boolean>`not exists (
      select from incidents where site_id = edited_incidents.site_id and key = edited_incidents.key
    )`)
    .execute();
}
