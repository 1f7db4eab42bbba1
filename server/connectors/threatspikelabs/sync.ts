import { sql } from 'kysely';
import { MOST_TABLE_ROWS } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';
import type { Commit, SyncContext, VendorContext } from '#server/engine/connector.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { failedWith, VendorFailure } from '#server/platform/vendor-http/vendor-failure.ts';
import { incidentPages } from './client.ts';
import { convertPage } from './convert.ts';
import { acceptDelivery, openDelivery } from './deliveries.ts';
import { incidentKeys, type Report } from './incident.ts';
import { valuesOf } from './merge.ts';
import type { ThreatSpikeSettings } from './settings.ts';
import { keyedSites, type KeyedSite } from './site-keys.ts';
import { externalIdOf, selectSites } from './sites.ts';
import { BATCH_ROWS, stageIncidents, unstageSite } from './staging.ts';
import { rowOf } from './store.ts';

type Context = VendorContext<ThreatSpikeSettings>;

/** After this many sites in a row get no answer, assume that the vendor is down and stop. */
const MOST_UNREACHABLE_SITES = 3;
/** A test is one call, unless the first keys are refused. */
const MOST_TESTED_KEYS = 5;

const isUnreachable = (failure: Failure) =>
  failure instanceof VendorFailure && (failure.isTransient || failure.problem.code === 'vendor_timeout');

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

/** Reads one page with the first key that is accepted, which also validates the field mapping. */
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

/** Stages a site's incidents a batch at a time, to bound memory. */
async function stageSite(context: SyncContext<ThreatSpikeSettings>, site: KeyedSite, deliveryId: number) {
  const keyOf = incidentKeys();
  const malformed: Problem[] = [];
  const held = new Map<string, Report>();
  let read = 0;

  async function stageHeld() {
    const rows = [...held].map(([key, report]) => rowOf(key, valuesOf(report)));
    const oldestFirst = rows.toSorted(
      (one, other) => one.occurred_at.getTime() - other.occurred_at.getTime(),
    );
    held.clear();
    await stageIncidents(context.db, deliveryId, externalIdOf(site.name), oldestFirst);
  }

  for await (const records of pagesOf(context, site)) {
    const { reports, problems } = convertPage(records, context.settings, context.now);
    read += reports.length;
    for (const problem of problems) malformed.push(problem);
    if (read + malformed.length > MOST_TABLE_ROWS)
      throw new Failure('threatspike_too_many', { most: MOST_TABLE_ROWS });
    for (const report of reports) held.set(keyOf(report), report);
    if (held.size >= BATCH_ROWS) await stageHeld();
  }
  await stageHeld();

  // A wrong mapping must not pass for a site with no incidents.
  if (read === 0 && malformed[0]) throw new Failure(malformed[0].code, malformed[0].values);
  for (const problem of malformed) context.warn(failureAt(site, problem).problem);
}

/** Each site is all or nothing on its own. The sync fails only if no site could be read. */
export async function sync(context: SyncContext<ThreatSpikeSettings>): Promise<Commit> {
  const sites = await sitesToAsk(context);
  const deliveryId = await openDelivery(context.db, { generation: context.generation });
  const read = new Set<number>();
  const failures: Failure[] = [];
  let unreachableSites = 0;

  for (const [done, site] of sites.entries()) {
    await context.report({ step: 'incidents', done, total: sites.length });
    try {
      await stageSite(context, site, deliveryId);
      read.add(site.id);
      unreachableSites = 0;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      await unstageSite(context.db, deliveryId, externalIdOf(site.name));
      unreachableSites = isUnreachable(error) ? unreachableSites + 1 : 0;
      if (unreachableSites === MOST_UNREACHABLE_SITES) throw error;
      const failure = failureAt(site, error.problem);
      failures.push(failure);
      context.warn(failure.problem);
    }
  }
  if (read.size === 0 && failures[0]) throw failures[0];

  const askedIds = sites.map(({ id }) => id);
  return async (trx) => {
    // Read again, as a site may have been deleted meanwhile.
    const asked = await selectSites(trx).where(isAnyOf('id', askedIds)).execute();
    const arrivedIds = asked.map(({ id }) => id).filter((id) => read.has(id));
    const isRead = isAnyOf('id', arrivedIds);
    await trx
      .updateTable('sites')
      .set({ is_healthy: isRead })
      .where(isAnyOf('id', askedIds))
      .where('is_healthy', '!=', sql<boolean>`(${isRead})`)
      .execute();
    await acceptDelivery(trx, deliveryId);
    return { arrivals: arrivedIds.map((siteId) => ({ siteId, at: context.now })) };
  };
}
