import type { VendorId } from '#contract/catalogue/index.ts';
import type { Needs } from '#server/services.ts';
import { HOUR_MS, MINUTE_MS } from '#server/time/calendar.ts';

export const syncJobName = (source: VendorId) => `sync-${source}`;

export const DUE_SYNCS_SCHEDULE = '*/5 * * * *';

/** A little under an hour, so that the check an hour later finds it due. */
export const nextSyncAfter = (now: Date) => new Date(now.getTime() + HOUR_MS - 2 * MINUTE_MS);

/** Going by when each source is due, rather than by the hour, also catches up after downtime. */
export async function requestDueSyncs({
  db,
  clock,
  jobs,
  connectors,
}: Needs<'db' | 'clock' | 'jobs' | 'connectors'>) {
  const due = await db
    .selectFrom('sources')
    .select('source')
    .where('next_sync_at', '<=', clock.now())
    .where('is_paused', '=', false)
    .execute();
  for (const { calls } of connectors) {
    if (due.some((row) => row.source === calls.source)) await jobs.request(syncJobName(calls.source));
  }
}
