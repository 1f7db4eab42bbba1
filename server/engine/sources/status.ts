import type { SyncStatus } from '#contract/calls/vendor.ts';
import type { HotelRights } from '#server/api/access/hotel-rights.ts';
import type { Connector } from '#server/engine/connector.ts';
import type { Needs } from '#server/engine/services.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { syncJobName } from './schedule.ts';
import { loadSettings, readSource } from './settings-store.ts';

/** Errors and warnings can name any hotel's sites, so only a caller with every hotel gets their text. */
export async function readStatus(
  services: Needs<'db' | 'vault' | 'jobs'>,
  connector: Connector,
  hotels: HotelRights,
): Promise<SyncStatus> {
  const { source } = connector.calls;
  // Read this first, so that "not running" never comes with the state from before the sync.
  const running = await services.jobs.isPending(syncJobName(source));
  const row = await readSource(services.db, source);
  const problem = hotels === 'all' ? row.last_problem : row.last_problem && describeProblem('sync_failed');
  return {
    configured: connector.isConfigured(await loadSettings(services, connector)),
    running,
    progress: running ? row.progress : null,
    last_success_at: row.last_success_at?.toISOString() ?? null,
    last_error: problem?.message ?? null,
    last_error_at: row.last_error_at?.toISOString() ?? null,
    last_problem: problem,
    warnings: hotels === 'all' ? row.warnings : [],
    warning_count: row.warning_count,
    paused: row.is_paused,
  };
}
