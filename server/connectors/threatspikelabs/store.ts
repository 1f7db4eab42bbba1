import { sql } from 'kysely';
import type { Database } from '#server/database/database.ts';
import { insertMany, isAnyOf } from '#server/database/sql.ts';
import { deleteInBatches, isStillScored } from '#server/retention/delete-in-batches.ts';
import { typeOf, type Report } from './incident.ts';

/** One site's incidents, by the key that they are recognised by. */
export type Reports = Map<string, Report>;

const rowOf = (key: string, { category, occurredAt, isFalsePositive, data }: Report) => ({
  key,
  category,
  type: typeOf(category),
  occurred_at: occurredAt,
  is_false_positive: isFalsePositive,
  data,
});
type Row = ReturnType<typeof rowOf>;

const FIELDS = ['category', 'type', 'occurred_at', 'is_false_positive', 'data'] as const;
const contentOf = (row: Row) => JSON.stringify(FIELDS.map((field) => row[field]));

export interface Changes {
  added: Row[];
  updated: Row[];
}

/** What these reports would change at a site, which has no id while a dry run only imagines it. */
export async function changesAt(
  db: Database,
  siteId: number | undefined,
  reports: Reports,
): Promise<Changes> {
  const rows = [...reports].map(([key, report]) => rowOf(key, report));
  if (siteId === undefined || rows.length === 0) return { added: rows, updated: [] };

  const stored = await db
    .selectFrom('incidents')
    .select(['key', ...FIELDS])
    .where('site_id', '=', siteId)
    .where(isAnyOf('key', [...reports.keys()]))
    .execute();
  const contents = new Map(stored.map((row) => [row.key, contentOf(row)]));
  return {
    added: rows.filter(({ key }) => !contents.has(key)),
    updated: rows.filter((row) => contents.has(row.key) && contents.get(row.key) !== contentOf(row)),
  };
}

/** An incident that comes again is updated, so that a later false-positive mark takes effect. */
export async function saveChanges(db: Database, siteId: number, { added, updated }: Changes) {
  const rows = [...added, ...updated].map((row) => ({ site_id: siteId, ...row }));
  await insertMany(db, 'incidents', rows, { on: ['site_id', 'key'], update: [...FIELDS] });
}

export function expireIncidents(db: Database, before: Date) {
  const isScored = isStillScored('incidents.occurred_at', sql`sites.id = incidents.site_id`);
  return deleteInBatches(db, 'incidents', sql`occurred_at < ${before} and not ${isScored}`);
}
