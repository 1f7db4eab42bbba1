import { sql } from 'kysely';
import { deleteInBatches, isStillScored } from '#server/engine/retention/delete-in-batches.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { paced } from '#server/platform/time/paced.ts';
import { typeOf, type Report } from './incident.ts';

/** One site's incidents, by deduplication key. */
export type Reports = Map<string, Report>;

export const rowOf = (key: string, { category, occurredAt, isFalsePositive, data }: Report) => ({
  key,
  category,
  type: typeOf(category),
  occurred_at: occurredAt,
  is_false_positive: isFalsePositive,
  data,
});
type Row = ReturnType<typeof rowOf>;

export const FIELDS = ['category', 'type', 'occurred_at', 'is_false_positive', 'data'] as const;
const contentOf = (row: Row) => JSON.stringify(FIELDS.map((field) => row[field]));

export interface Changes {
  added: Row[];
  updated: Row[];
}

/** Batch size, to bound memory. */
const BATCH_ROWS = 1000;

async function storedContents(db: Database, siteId: number, rows: Row[]) {
  const keys = rows.map(({ key }) => key);
  const stored = await db
    .selectFrom('incidents')
    .select(['key', ...FIELDS])
    .where('site_id', '=', siteId)
    .where(isAnyOf('key', keys))
    .execute();
  return new Map(stored.map((row) => [row.key, contentOf(row)]));
}

function* inBatches(reports: Reports): Generator<Row[]> {
  const rows: Row[] = [];
  for (const [key, report] of reports) {
    if (rows.push(rowOf(key, report)) === BATCH_ROWS) yield rows.splice(0);
  }
  if (rows.length > 0) yield rows;
}

/** What these reports would change at a site. In a dry run, a new site has no id. */
export async function changesAt(
  db: Database,
  siteId: number | undefined,
  reports: Reports,
): Promise<Changes> {
  const changes: Changes = { added: [], updated: [] };
  for await (const rows of paced(inBatches(reports))) {
    const contents = siteId === undefined ? undefined : await storedContents(db, siteId, rows);
    for (const row of rows) {
      const content = contents?.get(row.key);
      if (content === undefined) changes.added.push(row);
      else if (content !== contentOf(row)) changes.updated.push(row);
    }
  }
  return changes;
}

/** Upserts, so that a later false-positive mark takes effect. */
export async function saveChanges(db: Database, siteId: number, { added, updated }: Changes) {
  const rows = [...added, ...updated].map((row) => ({ site_id: siteId, ...row }));
  await insertMany(db, 'incidents', rows, { on: ['site_id', 'key'], update: FIELDS });
}

export function expireIncidents(db: Database, before: Date) {
  const isScored = isStillScored('incidents.occurred_at', sql`sites.id = incidents.site_id`);
  return deleteInBatches(db, 'incidents', sql`occurred_at < ${before} and not ${isScored}`);
}
