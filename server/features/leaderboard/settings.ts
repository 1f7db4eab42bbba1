import type { LeaderboardSettings } from '#contract/calls/leaderboard.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Needs } from '#server/engine/services.ts';
import { bumpDataVersion } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';

export const readLeaderboardSettings = async (db: Database): Promise<LeaderboardSettings> =>
  (await db.selectFrom('leaderboard_settings').select('leaders_only').executeTakeFirst()) ?? {
    leaders_only: false,
  };

export async function saveLeaderboardSettings(db: Database, settings: LeaderboardSettings): Promise<void> {
  await db
    .insertInto('leaderboard_settings')
    .values(settings)
    .onConflict((conflict) => conflict.column('only_row').doUpdateSet(settings))
    .execute();
  await bumpDataVersion(db);
}

/** The caller's hotels if those and the leaders are all that they may see ranked. Null if they may see every hotel. */
export async function limitOf({ cache }: Needs<'cache'>, { role, hotels }: Caller): Promise<number[] | null> {
  if (role !== 'manager' || hotels === 'all') return null;
  const { leaders_only } = await cache.get('leaderboard settings', readLeaderboardSettings);
  return leaders_only ? hotels : null;
}
