import { MOST_TABLE_ROWS } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';
import { isAnyOf } from '#server/database/sql.ts';
import { Failure } from '#server/problems/failure.ts';
import type { Commit, SyncContext, VendorContext } from '#server/sources/connector.ts';
import { failedWith, VendorFailure } from '#server/vendor-http/vendor-failure.ts';
import { incidentPages } from './client.ts';
import { convertPage } from './convert.ts';
import { incidentKeys } from './incident.ts';
import type { ThreatSpikeSettings } from './settings.ts';
import { keyedSites, type KeyedSite } from './site-keys.ts';
import { selectSites } from './sites.ts';
import { changesAt, saveChanges, type Reports } from './store.ts';

type Context = VendorContext<ThreatSpikeSettings>;

/** When this many sites in a row get no answer, it is the vendor that is down, and waiting on more is useless. */
const MOST_SILENT_SITES = 3;
/** A test is one call, unless the first keys are refused. */
const MOST_TESTED_KEYS = 5;

const isSilence = (failure: Failure) =>
  failure instanceof VendorFailure && (failure.isPassing || failure.problem.code === 'vendor_timeout');

/** The site's name, then its cause's own message. */
const failureAt = ({ name }: KeyedSite, { code, values }: Problem) =>
  new Failure('threatspike_site_failed', { ...values, site: name, cause: code });

async function sitesToAsk(context: Context) {
  const sites = await keyedSites(context, context.settings.apiUrl);
  if (sites.length === 0) throw new Failure('threatspike_no_keys');
  return sites;
}

function pagesOf({ settings, http }: Context, { key }: KeyedSite) {
  if (key === null) throw new Failure('threatspike_key_for_other_address');
  return incidentPages(settings, key, http);
}

/** Reads one page with the first key that is accepted, which also proves the field mapping. */
export async function test(context: Context): Promise<void> {
  const sites = await sitesToAsk(context);
  const usable = sites.filter(({ key }) => key !== null);
  const tried = usable.length > 0 ? usable.slice(0, MOST_TESTED_KEYS) : sites;

  for (const site of tried) {
    try {
      const { value: records = [] } = await pagesOf(context, site).next();
      const { reports, problems } = convertPage(records, context.settings, context.now);
      if (reports.length === 0 && problems[0]) throw new Failure(problems[0].code, problems[0].values);
      return;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!failedWith(error, 401, 403) || site === tried.at(-1)) throw failureAt(site, error.problem);
    }
  }
}

async function readSite(context: SyncContext<ThreatSpikeSettings>, site: KeyedSite): Promise<Reports> {
  const keyOf = incidentKeys();
  const read: Reports = new Map();
  const odd: Problem[] = [];

  for await (const records of pagesOf(context, site)) {
    const { reports, problems } = convertPage(records, context.settings, context.now);
    for (const report of reports) read.set(keyOf(report), report);
    for (const problem of problems) odd.push(problem);
    if (read.size + odd.length > MOST_TABLE_ROWS)
      throw new Failure('threatspike_too_many', { most: MOST_TABLE_ROWS });
  }

  // A wrong mapping must not pass for a site with no incidents.
  if (read.size === 0 && odd[0]) throw new Failure(odd[0].code, odd[0].values);
  for (const problem of odd) context.warn(failureAt(site, problem).problem);
  return read;
}

/** Each site is all or nothing on its own. The sync fails only if no site could be read. */
export async function sync(context: SyncContext<ThreatSpikeSettings>): Promise<Commit> {
  const sites = await sitesToAsk(context);
  const read = new Map<number, Reports>();
  const failures: Failure[] = [];
  let silentSites = 0;

  for (const [done, site] of sites.entries()) {
    await context.report({ step: 'incidents', done, total: sites.length });
    try {
      read.set(site.id, await readSite(context, site));
      silentSites = 0;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      silentSites = isSilence(error) ? silentSites + 1 : 0;
      if (silentSites === MOST_SILENT_SITES) throw error;
      const failure = failureAt(site, error.problem);
      failures.push(failure);
      context.warn(failure.problem);
    }
  }
  if (read.size === 0 && failures[0]) throw failures[0];

  return async (trx) => {
    const arrivals = [];
    // Read again, as a site may have been deleted meanwhile.
    for (const site of await selectSites(trx)
      .where(
        isAnyOf(
          'id',
          sites.map(({ id }) => id),
        ),
      )
      .execute()) {
      const reports = read.get(site.id);
      if (site.is_healthy !== read.has(site.id)) {
        await trx
          .updateTable('sites')
          .set({ is_healthy: read.has(site.id) })
          .where('id', '=', site.id)
          .execute();
      }
      if (!reports) continue;
      await saveChanges(trx, site.id, await changesAt(trx, site.id, reports));
      arrivals.push({ siteId: site.id, at: context.now });
    }
    return { arrivals };
  };
}
