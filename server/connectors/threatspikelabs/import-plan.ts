import type { QueryOf } from '#contract/call.ts';
import { LONGEST_SITE_NAME, type importIncidents } from '#contract/calls/threatspikelabs.ts';
import type { Needs } from '#server/engine/services.ts';
import { cleanText } from '#server/platform/imports/values.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import type { FileReport, SiteRows } from './read-file.ts';
import { recognise } from './recognise.ts';
import { externalIdOf, selectSites } from './sites.ts';
import { changesAt, type Changes } from './store.ts';

/** More new sites than this suggests that the wrong column was read. */
const MOST_NEW_SITES = 2000;

/** What an import does at one site. */
export interface SitePlan {
  name: string;
  /** Undefined for a site that the import adds. */
  id: number | undefined;
  externalId: string;
  /** Whether the file covers the site, so that its levels are read as of the file's time. */
  isCovered: boolean;
  changes: Changes;
  /** The lines of new rows that resemble another incident. */
  nearDuplicates: number[];
}

/** Rows are looked up by their keys first, so that only the others cost a search. */
async function compare(
  services: Needs<'db' | 'calendar'>,
  siteId: number | undefined,
  reports: Map<string, FileReport>,
  restoresDeleted?: boolean,
) {
  const byKey = await changesAt(services.db, siteId, reports, restoresDeleted);
  const restored = new Set(byKey.restored);
  const unknown = byKey.added.filter(({ key }) => !restored.has(key));
  const { twins, nearDuplicates } = await recognise(services, siteId, reports, unknown);
  if (twins.size === 0) return { changes: byKey, nearDuplicates };

  const rekeyed = new Map([...reports].map(([key, report]) => [twins.get(key) ?? key, report]));
  return { changes: await changesAt(services.db, siteId, rekeyed, restoresDeleted), nearDuplicates };
}

export async function planImport(
  services: Needs<'db' | 'calendar'>,
  rows: Map<string, SiteRows>,
  query: QueryOf<typeof importIncidents>,
): Promise<SitePlan[]> {
  const { db } = services;
  const stored = await selectSites(db).execute();
  const known = new Map(stored.map((site) => [site.external_id, site]));

  const named = splitNames(query.sites ?? [], (name) => known.has(name) || rows.has(name));
  for (const id of query.site_ids ?? []) {
    const site = stored.find((candidate) => candidate.id === id);
    if (!site) throw new Refusal(404, 'no_such_site');
    named.push(site.name);
  }
  if (query.all_sites) named.push(...[...stored, ...rows.values()].map(({ name }) => name));
  const told = new Map(named.map((name) => [externalIdOf(name), name]));

  const touched = [...new Set([...rows.keys(), ...told.keys()])];
  if (touched.filter((externalId) => !known.has(externalId)).length > MOST_NEW_SITES) {
    throw new Refusal(400, 'threatspike_too_many_sites', { most: MOST_NEW_SITES });
  }

  const plans: SitePlan[] = [];
  for await (const externalId of paced(touched)) {
    const site = known.get(externalId);
    const reports = rows.get(externalId)?.reports ?? new Map<string, FileReport>();
    plans.push({
      name: site?.name ?? rows.get(externalId)?.name ?? told.get(externalId) ?? externalId,
      id: site?.id,
      externalId,
      isCovered: told.size === 0 || told.has(externalId),
      ...(await compare(services, site?.id, reports, query.restore_deleted)),
    });
  }
  return plans;
}

/** A comma separates names, unless the whole text is the name of a site. */
function splitNames(texts: string[], isSite: (externalId: string) => boolean): string[] {
  const names = texts
    .flatMap((text) => (isSite(externalIdOf(text)) ? [text] : text.split(',')))
    .map(cleanText);
  if (names.some(({ length }) => length > LONGEST_SITE_NAME)) {
    throw new Refusal(400, 'import_value_too_long', { column: 'site', longest: LONGEST_SITE_NAME });
  }
  return names.filter(Boolean);
}
