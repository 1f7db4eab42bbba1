import { sql, type Selectable } from 'kysely';
import type { SyncProgress } from '#contract/calls/vendor.ts';
import type { VendorId } from '#contract/catalogue/index.ts';
import type { Problem } from '#contract/problem.ts';
import {
  LockoutRisk,
  type Commit,
  type ConnectionSettings,
  type Connector,
} from '#server/engine/connector.ts';
import type { Intake } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database, Tables } from '#server/platform/database/database.ts';
import { retryWhileBusy } from '#server/platform/database/errors.ts';
import { json } from '#server/platform/database/sql.ts';
import { describeProblem, Failure } from '#server/platform/problems/failure.ts';
import { createVendorHttp } from '#server/platform/vendor-http/client.ts';
import { nextSyncAfter } from './schedule.ts';
import { loadSettings, readSource } from './settings-store.ts';

const WARNINGS_KEPT = 20;

export type SyncNeeds = Needs<'db' | 'clock' | 'calendar' | 'vault' | 'scores' | 'log' | 'httpPolicy'>;

export const updateSource = (db: Database, source: VendorId) =>
  db.updateTable('sources').where('source', '=', source);

/** Fencing: a server that was presumed dead must not overwrite the sync that replaced it. */
const updateUnlessReplaced = (db: Database, source: VendorId, generation: number) =>
  updateSource(db, source).where('started_generation', '=', generation);

class Warnings {
  readonly first: Problem[] = [];
  count = 0;

  readonly add = (problem: Problem) => {
    if (++this.count <= WARNINGS_KEPT) this.first.push(problem);
  };
}

async function switchTo(
  { trx, arrived, heldBack }: Intake,
  source: VendorId,
  generation: number,
  commit: Commit,
  warnings: Warnings,
) {
  const switched = await updateUnlessReplaced(trx, source, generation)
    .set({ generation, last_problem: null, last_error_at: null, is_paused: false })
    .set({ progress: null, warnings: json(warnings.first), warning_count: warnings.count })
    .returning('source')
    .executeTakeFirst();
  if (!switched) return;

  const { arrivals, silentSiteIds, memory } = await commit(trx);
  if (memory)
    await updateSource(trx, source)
      .set({ memory: json(memory) })
      .execute();
  await arrived(source, arrivals);
  if (silentSiteIds?.length) await heldBack(source, silentSiteIds);
}

/** Starts the next generation, and returns the updated source row. */
const begin = ({ db, clock }: SyncNeeds, source: VendorId) =>
  updateSource(db, source)
    .set({ started_generation: sql`started_generation + 1`, progress: null })
    // Stays due until it ends, so that an interrupted sync is retried.
    .set({ next_sync_at: clock.now() })
    .returningAll()
    .executeTakeFirstOrThrow();

async function attempt(
  services: SyncNeeds,
  connector: Connector,
  { settings, started }: { settings: ConnectionSettings; started: Selectable<Tables['sources']> },
  signal: AbortSignal,
) {
  const { db, clock, calendar, vault, httpPolicy, scores } = services;
  const { source } = connector.calls;
  const warnings = new Warnings();
  // The last sync may have been cut short after its switch, and this one builds on its facts.
  await connector.settle?.(db);
  const commit = await connector.sync({
    db,
    calendar,
    vault,
    settings,
    signal,
    now: clock.now(),
    http: createVendorHttp(httpPolicy, signal),
    generation: started.started_generation,
    liveGeneration: started.generation,
    memory: started.memory,
    warn: warnings.add,
    async report(progress: SyncProgress) {
      await updateUnlessReplaced(db, source, started.started_generation)
        .set({ progress: json(progress) })
        .execute();
    },
  });
  signal.throwIfAborted();
  await retryWhileBusy(() =>
    scores.takeIn((intake) => switchTo(intake, source, started.started_generation, commit, warnings), signal),
  );
  signal.throwIfAborted();
  // Screens reload when this changes, so it waits for the scores.
  await updateUnlessReplaced(db, source, started.started_generation)
    .set({ last_success_at: clock.now() })
    .execute();
}

async function recordFailure(
  { db, clock, log }: SyncNeeds,
  source: VendorId,
  generation: number,
  error: unknown,
) {
  log.warn({ err: error, source }, 'A sync failed');
  const problem = error instanceof Failure ? error.problem : describeProblem('sync_crashed');
  await updateUnlessReplaced(db, source, generation)
    .set({ last_problem: json(problem), last_error_at: clock.now(), progress: null })
    .$if(error instanceof LockoutRisk, (update) => update.set({ is_paused: true }))
    .execute();
}

/** All or nothing: one that fails or is stopped before its switch changes nothing, and after it is completed. */
export async function runSync(services: SyncNeeds, connector: Connector, signal: AbortSignal): Promise<void> {
  const { db, clock } = services;
  const { source } = connector.calls;
  const settings = await loadSettings(services, connector);
  const nextSyncAt = nextSyncAfter(clock.now());

  if (connector.isConfigured(settings)) {
    const started = await begin(services, source);
    const own = started.started_generation;
    try {
      await attempt(services, connector, { settings, started }, signal);
    } catch (error) {
      // The server is stopping. The next sync discards what was staged.
      if (signal.aborted) return;
      await recordFailure(services, source, own, error);
    }
    const { generation: live } = await readSource(db, source);
    await connector.discardStaged?.(db, { upTo: own, live });
  }
  await updateSource(db, source).set({ next_sync_at: nextSyncAt }).execute();
}
