import type { QueryOf } from '#contract/call.ts';
import type { importIncidents, IncidentImportResult } from '#contract/calls/threatspikelabs.ts';
import type { Audit, AuditEvent } from '#server/api/audit/audit.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { retryIfOvertaken } from '#server/engine/overtaken.ts';
import type { Intake } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import { readAsOf } from '#server/platform/imports/as-of.ts';
import { acceptDelivery, giveUpDelivery, openDelivery } from './deliveries.ts';
import { countRows, notesOn } from './import-notes.ts';
import { planImport, type SitePlan } from './import-plan.ts';
import { readIncidentFile, type SiteRows } from './read-file.ts';
import { addMissingSites, selectSites, SOURCE } from './sites.ts';
import { settleDeliveries, stageIncidents } from './staging.ts';
import { readUncoveredSites } from './uncovered.ts';

type ImportNeeds = Needs<'db' | 'clock' | 'calendar' | 'scores'> & { audit: Audit };

/** Adds the new sites, and says where data has arrived. */
async function announce({ trx, arrived, reread }: Intake, plans: SitePlan[], asOf: Date) {
  await addMissingSites(
    trx,
    plans.flatMap(({ id, name }) => (id === undefined ? name : [])),
  );
  const sites = await selectSites(trx).execute();
  const sitesWhere = (isCovered: boolean) => {
    const planned = new Set(plans.flatMap((plan) => (plan.isCovered === isCovered ? plan.externalId : [])));
    return sites.filter(({ external_id }) => planned.has(external_id));
  };
  await arrived(
    SOURCE,
    sitesWhere(true).map(({ id }) => ({ siteId: id, at: asOf })),
  );
  await reread(
    SOURCE,
    sitesWhere(false).flatMap(({ property_id }) => property_id ?? []),
  );
}

/** Plans and stages an import, and has it accepted. */
async function deliver(
  services: ImportNeeds,
  rows: Map<string, SiteRows>,
  query: QueryOf<typeof importIncidents>,
  { asOf, event }: { asOf: Date; event: AuditEvent },
) {
  const { db, scores, audit } = services;
  const deliveryId = await openDelivery(db, { restoresDeleted: query.restore_deleted });
  try {
    await settleDeliveries(db);
    const plans = await planImport(services, rows, query);
    for (const { externalId, changes } of plans)
      await stageIncidents(db, deliveryId, externalId, [...changes.added, ...changes.updated]);

    return await scores.takeIn(async (intake) => {
      await acceptDelivery(intake.trx, deliveryId);
      const uncovered = await readUncoveredSites(intake.trx, plans, asOf);
      await announce(intake, plans, asOf);
      await audit.record(intake.trx, event);
      return { plans, uncovered };
    });
  } catch (error) {
    // What this cannot clear away, the next delivery does.
    await giveUpDelivery(db, deliveryId)
      .then(() => settleDeliveries(db))
      .catch(() => undefined);
    throw error;
  }
}

export async function importFile(
  services: ImportNeeds,
  file: Uint8Array,
  query: QueryOf<typeof importIncidents>,
): Promise<IncidentImportResult> {
  const { db, clock, calendar, audit } = services;
  const now = clock.now();
  const { timeZone } = calendar;
  const asOf = readAsOf(query.as_of, timeZone, now);
  const { sites, reports, rejections, notes } = await readIncidentFile(file, query, { timeZone, now });

  const rejected = rejections.toAnswer();
  const event = {
    action: 'incidents-imported',
    after: importCounts({ imported: reports.length, ...rejected }),
  };
  // A file of nothing but bad rows must not pass for sites with no incidents.
  if (reports.length === 0 && rejected.rejected_count > 0) {
    if (!query.dry_run) await audit.recordAlone(event);
    return { imported: 0, ...rejected, notes };
  }

  async function preview() {
    const plans = await planImport(services, sites, query);
    return { plans, uncovered: await readUncoveredSites(db, plans, asOf) };
  }
  const { plans, uncovered } = query.dry_run
    ? await preview()
    : await retryIfOvertaken(() => deliver(services, sites, query, { asOf, event }));
  const countedUntil = calendar.endOf(calendar.dayOf(asOf));
  const { unchanged, updated, deleted } = countRows(plans, reports.length);
  return {
    imported: reports.length - deleted,
    unchanged,
    updated,
    deleted,
    uncovered_sites: uncovered,
    ...rejected,
    notes: [...notes, ...notesOn(plans, reports, uncovered, countedUntil)],
  };
}
