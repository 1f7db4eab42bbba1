import type { ImportResult } from '#contract/calls/imports.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { sum } from '#server/scoring/curves.ts';
import type { Chunks } from '../parser/unpack.ts';
import { Collector, type Batch, type StoredLine } from '../storage/collector.ts';
import {
  FirewallDirectory,
  firewallOf,
  saveFirewalls,
  type Firewall,
  type SiteIds,
} from '../storage/firewalls.ts';
import { countNewLines } from '../storage/lines.ts';
import { LINES_PER_TRANSACTION, storeBatch, storeLines } from '../storage/store.ts';
import { countNewOtherLines } from '../storage/stretches.ts';
import { withSpooled } from './spool.ts';
import { readLogFile, survey, type LogFile } from './survey.ts';

export interface ImportOptions {
  /** The serial, name or id of the site that takes lines which name no firewall. */
  site?: string;
  isDryRun?: boolean;
}

type ImportServices = Needs<'db' | 'clock' | 'calendar' | 'scores'>;

const note = (code: string, count: number) => (count > 0 ? [describeProblem(code, { count })] : []);

/** Imports a log file and rescores its hotels. `imported` counts the lines that were not there already. */
export function importLogs(
  services: ImportServices,
  upload: Chunks,
  { site, isDryRun = false }: ImportOptions = {},
): Promise<ImportResult> {
  const { db, clock, calendar } = services;
  return withSpooled(upload, async (open) => {
    const directory = await FirewallDirectory.load(db);
    const file = {
      open,
      fallback: site ? directory.firewallMeantBy(site) : undefined,
      calendar,
      now: clock.now(),
    };
    const { stretches, unnamed, ahead, rejections } = await survey(file);

    const firewalls = stretches.map(({ firewall }) => firewall);
    directory.place(firewalls);
    const newSites = directory.added.length;
    const imported = isDryRun ? await dryRun(db, file, directory) : await perform(services, file, firewalls);

    const notes = [
      note('fortinet_import_known', sum(stretches.map(({ lines }) => lines)) - imported),
      note('fortinet_import_counted', sum(stretches.map(({ otherLines }) => otherLines))),
      note('fortinet_import_new_sites', newSites),
      note('fortinet_import_ahead', ahead),
      note('fortinet_import_unnamed', unnamed),
    ].flat();
    return { imported, ...rejections, notes };
  });
}

/** Reads the file again, and hands its lines to `take` as they pile up. Gives the rest, with the sum of `take`. */
async function collect(
  file: LogFile,
  take: (lines: StoredLine[]) => Promise<number>,
): Promise<[Batch, number]> {
  const collector = new Collector(file.calendar);
  let taken = 0;
  for await (const lines of readLogFile(file)) {
    if (collector.counts.lines >= LINES_PER_TRANSACTION) taken += await take(collector.takeLines());
    for (const { result } of lines) {
      if ('code' in result) continue;
      const firewall = firewallOf(result) ?? file.fallback;
      if (firewall) collector.add(result, firewall, file.now.getTime());
    }
  }
  return [collector.takeAll(), taken];
}

async function dryRun(db: Database, file: LogFile, directory: FirewallDirectory) {
  const siteIds: SiteIds = (firewall) => directory.siteOf(firewall).id;
  const count = (lines: StoredLine[]) => countNewLines(db, lines, siteIds);
  const [rest, counted] = await collect(file, count);
  return counted + (await count(rest.lines)) + (await countNewOtherLines(db, rest.stretches, siteIds));
}

async function perform(services: ImportServices, file: LogFile, firewalls: Firewall[]) {
  const { db } = services;
  // All at once, since a line late in the file may tell which firewall the early ones mean.
  await db.transaction().execute((trx) => saveFirewalls(trx, firewalls));
  const [rest, addedAhead] = await collect(file, (lines) => storeLines(db, lines, file.now));
  return addedAhead + (await storeBatch(services, rest, { origin: 'file', now: file.now }));
}
