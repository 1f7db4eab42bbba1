import type { Database } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { cleanText } from '#server/platform/imports/values.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

export const SOURCE = 'threatSpikeLabs';

/** With no API to list them, sites are known by name, whatever its case and spacing. */
export const externalIdOf = (name: string) => cleanText(name).toLowerCase().replaceAll(/\s+/g, ' ');

export const selectSites = (db: Database) => db.selectFrom('sites').selectAll().where('source', '=', SOURCE);

export async function requireSite(db: Database, id: number) {
  const site = await selectSites(db).where('id', '=', id).executeTakeFirst();
  if (!site) throw new Refusal(404, 'no_such_site');
  return site;
}

const siteNamed = (name: string) =>
  ({ source: SOURCE, external_id: externalIdOf(name), name: cleanText(name) }) as const;

export const addMissingSites = (db: Database, names: string[]) =>
  insertMany(db, 'sites', names.map(siteNamed), { on: ['source', 'external_id'], update: [] });

export async function addSite(db: Database, name: string): Promise<number> {
  const added = await db
    .insertInto('sites')
    .values(siteNamed(name))
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!added) throw new Refusal(409, 'threatspike_site_exists', { name });
  return added.id;
}
