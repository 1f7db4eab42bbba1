import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Caller } from '#server/api/access/caller.ts';
import type { Needs } from '#server/platform/services.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';
import type { Identity } from './identify.ts';

const SEEN_PRECISION_MS = 5 * MINUTE_MS;
const MOST_REMEMBERED = 10_000;

/** A session keeps its row through an update of the app. A new session replaces the rows of the same device. */
async function storeDevice({ db, clock }: Needs<'db' | 'clock'>, caller: Caller, device: Identity) {
  await db
    .deleteFrom('devices')
    .where('user_id', '=', caller.userId)
    .where('token_id', 'is distinct from', caller.token.id)
    .where('browser', 'is not distinct from', device.browser)
    .where('system', 'is not distinct from', device.system)
    // One with no name may be this computer before its update. While it is signed in, it is another.
    .where(
      sql<boolean>`(computer is not distinct from ${device.computer} or (computer is null and token_id is null))`,
    )
    .execute();

  const seen = { ...device, last_seen_at: clock.now() };
  await db
    .insertInto('devices')
    .values({ ...seen, user_id: caller.userId, token_id: caller.token.id })
    .onConflict((conflict) => conflict.column('token_id').doUpdateSet(seen))
    .execute();
}

/** Gives a function that notes a call's device. It writes once in five minutes, or for a new version, and fails no call. */
export function deviceRecorder(services: Needs<'db' | 'clock' | 'log'>) {
  const written = new LRUCache<string, number>({ max: MOST_REMEMBERED });

  return async (caller: Caller, device: Identity): Promise<void> => {
    const key = `${caller.token.id} ${device.app_version}`;
    const now = services.clock.now().getTime();
    if (Math.abs(now - (written.get(key) ?? 0)) < SEEN_PRECISION_MS) return;
    written.set(key, now);
    try {
      await storeDevice(services, caller, device);
    } catch (error) {
      services.log.warn({ err: error }, 'A device was not recorded');
    }
  };
}
