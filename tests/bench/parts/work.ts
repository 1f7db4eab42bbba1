import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import pg from 'pg';
import { heading, median, repeat, sample, show, showTimes, timed } from '../figures.ts';
import { GROUPS, nthHotel } from '../groups.ts';
import type { Stage } from '../stage.ts';

const WEIGHTS = '/api/sentinelone/core/configuration';
const STATUS_POLL_MS = 100;
const MOST_TIMES_THE_USUAL_SYNC = 12;

/** Gives how long the edit took, which is answered once every hotel has its new score. */
export async function editWeight({ admin }: Stage) {
  const { api_scoring_weight: weight } = await admin.get(WEIGHTS);
  return timed(() => admin.patch(WEIGHTS, { api_scoring_weight: weight + (weight % 2 ? -1 : 1) }));
}

export async function measureRescoring(stage: Stage) {
  heading('Rescoring');
  showTimes(
    'Every hotel, after a weight edit',
    await repeat(7, () => editWeight(stage)),
    stage.group.targets.rescoring,
  );
}

export async function measureReports({ admin, group }: Stage) {
  heading('Reports');
  const year = new Date().getUTCFullYear() - 1;
  const report = (nth: number, propertyPid?: number) =>
    timed(() => admin.post('/dashboard/download/report', { year, month: 1 + (nth % 12), propertyPid }));

  const [first, ...ofHotels] = await repeat(12, (nth) => report(nth, nthHotel(group, nth)));
  show('The first PDF after a start', first, 'ms', { atMost: group.targets.hotelReport });
  showTimes("A hotel's PDF", ofHotels, group.targets.hotelReport);
  showTimes("The group's PDF", await repeat(5, report), group.targets.groupReport);

  const board = (quarter?: number) => timed(() => admin.post('/trends/board-report', { year, quarter }));
  showTimes("A quarter's board report", await repeat(4, (nth) => board(1 + (nth % 4))));
  showTimes("A year's board report", await repeat(4, () => board()));
}

/** A change of address makes the connector forget how far it has read, so it reads every threat again. */
export async function syncInFull({ admin, consoleSettings }: Stage) {
  const { baseUri, apiKey } = consoleSettings;
  const respelled = `${baseUri}/login/${Date.now()}`;
  return timed(async () => {
    await admin.patch('/api/sentinelone/configuration/general', { baseUri: respelled, apiKey });
    await admin.post('/api/sentinelone/sync');
    for (;;) {
      const { running, last_error } = await admin.get('/api/sentinelone/status');
      if (!running && last_error) throw new Error(`The sync failed: ${last_error}`);
      if (!running) return;
      await pause(STATUS_POLL_MS);
    }
  });
}

/** Every insert or update leaves its transaction's id in `xmin`. The embedded database cannot be read from outside. */
async function countLedgerWrites({ databaseUrl }: Stage, work: () => Promise<unknown>) {
  if (!databaseUrl) return work().then(() => undefined);

  const pool = new pg.Pool({ connectionString: databaseUrl });
  try {
    const {
      rows: [before],
    } = await pool.query('select txid_current() as mark, count(*) as spells from findings');
    await work();
    const {
      rows: [after],
    } = await pool.query(
      'select count(*) as spells, count(*) filter (where xmin::text::bigint < $1) as untouched from findings',
      [before.mark],
    );
    return Math.max(before.spells, after.spells) - after.untouched;
  } finally {
    await pool.end();
  }
}

let usualSyncMs: number | undefined;

export async function measureSync(stage: Stage) {
  heading('Sync');
  const times = [await syncInFull(stage)];
  const written = await countLedgerWrites(stage, async () =>
    times.push(...(await sample(() => syncInFull(stage), { most: 2, shareMs: 15_000 }))),
  );
  const target = stage.group.targets.sync ?? (usualSyncMs && MOST_TIMES_THE_USUAL_SYNC * usualSyncMs);
  showTimes('SentinelOne in full, to scores', times, target);
  if (stage.group.targets === GROUPS.usual.targets) usualSyncMs = median(times);
  if (written !== undefined)
    show('Ledger rows written by the later ones, which changed nothing', written, '', { atMost: 0 });
}

export function showMemory({ server, group }: Stage) {
  heading('Memory');
  const file = `/proc/${server.pid}/status`;
  if (!existsSync(file)) return console.log('Not measured: it is read from /proc, which Linux has.');

  const megabytes = (field: string) =>
    (1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(file, 'utf8'))?.[1])) / 1e6;
  show('The server, at its peak so far', megabytes('VmHWM'), 'MB', { atMost: group.targets.memory });
  show('The server, now', megabytes('VmRSS'), 'MB');
}
