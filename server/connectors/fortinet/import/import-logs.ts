import type { ImportResult } from '#contract/calls/imports.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { refuseIfClockBehind } from '#server/engine/records/clock-check.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { sum } from '#server/scoring/curves.ts';
import type { Chunks } from '../parser/unpack.ts';
import { Collector, type Batch, type StoredLine } from '../storage/collector.ts';
import { FirewallDirectory, firewallOf, saveFirewalls, type SiteIds } from '../storage/firewalls.ts';
import { countNewLines } from '../storage/lines.ts';
import {
  LINES_PER_TRANSACTION,
  storeBatch,
  storeLines,
  STRETCHES_PER_TRANSACTION,
} from '../storage/store.ts';
import { countNewOtherLines } from '../storage/stretches.ts';
import { withSpooled } from './spool.ts';
import { readLogFile, survey, type LogFile } from './survey.ts';

export interface ImportOptions {
  /** The serial, name or id of the site that takes lines which name no firewall. */
  site?: string;
  encoding?: string;
  isDryRun?: boolean;
  /** Absent for the demo's own logs. */
  audit?: Audit;
}

type ImportServices = Needs<'db' | 'clock' | 'calendar' | 'scores'>;

const note = (code: string, count: number) => (count > 0 ? [describeProblem(code, { count })] : []);

/** Imports a log file and rescores its hotels. `imported` counts the lines that were not there already. */
export function importLogs(
  services: ImportServices,
  upload: Chunks,
  { site, encoding, isDryRun = false, audit }: ImportOptions = {},
): Promise<ImportResult> {
  const { db, clock, calendar } = services;
  return withSpooled(upload, async (open) => {
    // Lines are stored ahead of their scores, and a clock that is behind would misdate them for good.
    await refuseIfClockBehind(services);
    const directory = await FirewallDirectory.load(db);
    const file = {
      open,
      encoding,
      fallback: site ? directory.firewallMeantBy(site) : undefined,
      calendar,
      now: clock.now(),
    };
    const surveyed = await survey(file);
    const { stretches, unnamed, ahead, encodingNotes, rejections } = surveyed;

    directory.place(stretches.map(({ firewall }) => firewall));
    const newSites = directory.added.length;
    const imported = isDryRun
      ? await dryRun(db, file, directory)
      : await store(services, file, surveyed, audit);

    const notes = [
      encodingNotes,
      note('fortinet_import_known', sum(stretches.map(({ lines }) => lines)) - imported),
      note('fortinet_import_counted', sum(stretches.map(({ otherLines }) => otherLines))),
      note('fortinet_import_new_sites', newSites),
      note('fortinet_import_ahead', ahead),
      note('fortinet_import_unnamed', unnamed),
    ].flat();
    return { imported, ...rejections, notes };
  });
}

/** Rereads the file, passing its lines to `take` in batches. Returns the rest, and the sum of `take`'s results. */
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

async function store(
  services: ImportServices,
  file: LogFile,
  { stretches, rejections }: Awaited<ReturnType<typeof survey>>,
  audit?: Audit,
) {
  const { db } = services;
  const lines = sum(stretches.map(({ lines, otherLines }) => lines - otherLines));
  // A long file takes several transactions and can be cut short, so the first has an audit entry of its own.
  if (lines >= LINES_PER_TRANSACTION || stretches.length > STRETCHES_PER_TRANSACTION) {
    await db.transaction().execute(async (trx) => {
      // All at once, since a line late in the file may tell which firewall the early ones mean.
      await saveFirewalls(
        trx,
        stretches.map(({ firewall }) => firewall),
      );
      await audit?.record(trx, { action: 'firewall-log-import-begun', after: { lines } });
    });
  }

  const [rest, addedAhead] = await collect(file, (lines) => storeLines(db, lines, file.now));
  const added = await storeBatch(services, rest, {
    origin: 'file',
    now: file.now,
    async beforeCommit(trx, stored) {
      const after = importCounts({ imported: addedAhead + stored, ...rejections });
      await audit?.record(trx, { action: 'firewall-logs-imported', after });
    },
  });
  return addedAhead + added;
}
