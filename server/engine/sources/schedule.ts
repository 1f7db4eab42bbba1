import type { VendorId } from '#contract/catalogue/index.ts';
import type { Needs } from '#server/engine/services.ts';
import { HOUR_MS, MINUTE_MS } from '#server/platform/time/calendar.ts';

export const syncJobName = (source: VendorId) => `sync-${source}`;

export const DUE_SYNCS_SCHEDULE = '*/5 * * * *';

/** A little under an hour, so that the check an hour later finds it due. */
export const nextSyncAfter = (now: Date) => new Date(now.getTime() + HOUR_MS - 2 * MINUTE_MS);

/** Uses each source's due time rather than a fixed hour, so it also catches up after downtime. */
export async function requestDueSyncs({
  db,
  clock,
  jobs,
  connectors,
}: Needs<'db' | 'clock' | 'jobs' | 'connectors'>) {
  for (const { source } of connectors.map((connector) => connector.calls)) {
    // Check this first, since a source stays due until its sync has ended.
    if (await jobs.isPending(syncJobName(source))) continue;

    const due = await db
      .selectFrom('sources')
      .select('source')
      .where('source', '=', source)
      .where('next_sync_at', '<=', clock.now())
      .where('is_paused', '=', false)
      .executeTakeFirst();
    if (due) await jobs.request(syncJobName(source));
  }
}
