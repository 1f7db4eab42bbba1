import { groupBy } from '#contract/group-by.ts';
import type { Arrival } from '#server/engine/connector.ts';
import type { Intake } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { retryWhileBusy } from '#server/platform/database/errors.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { batchesOf, letOthersIn } from '#server/platform/database/turns.ts';
import { fingerprintOf, type Batch, type StoredLine, type Stretch } from './collector.ts';
import { FirewallDirectory, saveFirewalls } from './firewalls.ts';
import { insertLines } from './lines.ts';
import { countNewOtherLines, saveStretches, type Origin, type Saving } from './stretches.ts';
import { markScored, markUnscored } from './unscored.ts';

/** Batch sizes. A transaction blocks every other query on the embedded database. */
export const LINES_PER_TRANSACTION = 1000;
export const STRETCHES_PER_TRANSACTION = 500;

const firewallsOf = (stretches: Stretch[]) => stretches.map(({ firewall }) => firewall);

/** Stores lines ahead of their batch. It is idempotent, and they are not scored until the batch is stored. */
export async function storeLines(db: Database, lines: StoredLine[], now: Date): Promise<number> {
  let added = 0;
  for (let start = 0; start < lines.length; start += LINES_PER_TRANSACTION) {
    const part = lines.slice(start, start + LINES_PER_TRANSACTION);
    const stretches = part.map(({ stretch }) => stretch);
    added += await db.transaction().execute(async (trx) => {
      const siteIds = await saveFirewalls(trx, firewallsOf(stretches));
      await markUnscored(trx, stretches, siteIds, now);
      return insertLines(trx, part, siteIds);
    });
    await letOthersIn();
  }
  return added;
}

/** All of a day's syslog is one stretch, to which each batch adds. */
const asSyslog = (stretch: Stretch) => ({ ...stretch, opening: fingerprintOf(`syslog ${stretch.day}`) });

/** A firewall that FortiGate Cloud has dropped is listed again once it logs. */
const relist = (db: Database, ids: number[]) =>
  db
    .updateTable('sites')
    .set({ is_listed: true, is_healthy: true })
    .where('is_listed', '=', false)
    .where(isAnyOf('id', ids))
    .execute();

interface BatchOptions {
  origin: Origin;
  now: Date;
  /** Runs in the transaction that accepts the batch, with the number of new lines. */
  beforeCommit?: (trx: Transaction, stored: number) => Promise<void>;
}

/** Gives the number of new lines below the stored levels, and each firewall's latest arrival. */
async function storeStretches(trx: Transaction, stretches: Stretch[], options: Saving) {
  const counted = await countNewOtherLines(trx, stretches, options.siteIds);
  return { counted, arrivals: await saveStretches(trx, stretches, options) };
}

/** Whole days, since one firewall's stretches under two names must be saved together. */
function inParts(stretches: Stretch[]) {
  const days = [...groupBy(stretches, ({ day }) => day).values()];
  return batchesOf(days, ({ length }) => length, STRETCHES_PER_TRANSACTION).map((part) => part.flat());
}

/** As `storeLines`, for a file with too many firewalls and days for one transaction. */
async function storeStretchesAhead(db: Database, stretches: Stretch[], now: Date) {
  const latest = new Map<number, Arrival>();
  let counted = 0;
  for (const part of inParts(stretches)) {
    const stored = await db.transaction().execute(async (trx) => {
      const siteIds = await saveFirewalls(trx, firewallsOf(part));
      await markUnscored(trx, part, siteIds, now);
      return storeStretches(trx, part, { siteIds, origin: 'file', now });
    });
    counted += stored.counted;
    for (const arrival of stored.arrivals) {
      const known = latest.get(arrival.siteId);
      if (!known || known.at < arrival.at) latest.set(arrival.siteId, arrival);
    }
    await letOthersIn();
  }
  return { counted, arrivals: [...latest.values()] };
}

async function markScoredInParts(db: Database, stretches: Stretch[]) {
  const directory = await FirewallDirectory.load(db);
  for (const part of inParts(stretches)) {
    await markScored(db, part, (firewall) => directory.siteOf(firewall).id);
    await letOthersIn();
  }
}

/**
 * Stores a batch, rescores its hotels, and returns how many lines were new. `now` is the time that future
 * timestamps were clamped to. A failed batch is safe to retry.
 */
export async function storeBatch(
  { db, scores }: Needs<'db' | 'scores'>,
  batch: Batch,
  { origin, now, beforeCommit }: BatchOptions,
): Promise<number> {
  const all = origin === 'file' ? batch.stretches : batch.stretches.map(asSyslog);
  const isLong = origin === 'file' && all.length > STRETCHES_PER_TRANSACTION;
  const [early, stretches] = isLong ? [all, []] : [[], all];
  const lines = isLong ? [] : batch.lines.slice(-LINES_PER_TRANSACTION);
  const addedAhead = await storeLines(db, batch.lines.slice(0, batch.lines.length - lines.length), now);
  const ahead = await storeStretchesAhead(db, early, now);

  async function finish({ trx, arrived }: Pick<Intake, 'trx' | 'arrived'>) {
    const siteIds = await saveFirewalls(trx, firewallsOf(stretches));
    const added = await insertLines(trx, lines, siteIds);
    const last = await storeStretches(trx, stretches, { siteIds, origin, now });
    const arrivals = [...ahead.arrivals, ...last.arrivals];
    await markScored(trx, stretches, siteIds);
    await relist(
      trx,
      arrivals.map(({ siteId }) => siteId),
    );
    await arrived('fortinet', arrivals);
    const stored = addedAhead + ahead.counted + added + last.counted;
    await beforeCommit?.(trx, stored);
    return stored;
  }
  // Syslog tries a failed batch again, so its counts must not be stored without its scores.
  if (origin === 'syslog') return scores.change(finish);

  // Most of a file is stored by now, so it outwaits another change.
  const stored = await retryWhileBusy(() => scores.takeIn(finish));
  if (isLong) await markScoredInParts(db, early);
  return stored;
}
