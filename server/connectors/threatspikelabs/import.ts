import type { QueryOf } from '#contract/call.ts';
import type { importIncidents, IncidentImportResult } from '#contract/calls/threatspikelabs.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { readAsOf } from '#server/platform/imports/as-of.ts';
import { countRows, notesOn } from './import-notes.ts';
import { planImport, type SitePlan } from './import-plan.ts';
import { readIncidentFile } from './read-file.ts';
import { addSite, SOURCE } from './sites.ts';
import { saveChanges } from './store.ts';
import { readUncoveredSites } from './uncovered.ts';

async function apply({ trx, arrived, reread }: ScoreChange, plans: SitePlan[], asOf: Date) {
  const arrivals = [];
  for (const { id, name, isCovered, changes } of plans) {
    const siteId = id ?? (await addSite(trx, name));
    await saveChanges(trx, siteId, changes);
    if (isCovered) arrivals.push({ siteId, at: asOf });
  }
  await arrived(SOURCE, arrivals);
  await reread(
    SOURCE,
    plans.flatMap(({ isCovered, hotelId }) => (isCovered ? [] : (hotelId ?? []))),
  );
}

export async function importFile(
  { db, clock, calendar, scores, audit }: Needs<'db' | 'clock' | 'calendar' | 'scores'> & { audit: Audit },
  file: Uint8Array,
  query: QueryOf<typeof importIncidents>,
): Promise<IncidentImportResult> {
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

  async function plan(within: Database) {
    const plans = await planImport({ db: within, calendar }, sites, query);
    return { plans, uncovered: await readUncoveredSites(within, plans, asOf) };
  }
  const { plans, uncovered } = query.dry_run
    ? await plan(db)
    : await scores.change(async (change) => {
        const planned = await plan(change.trx);
        await apply(change, planned.plans, asOf);
        await audit.record(change.trx, event);
        return planned;
      });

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
