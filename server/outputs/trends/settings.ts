import type { TrendSettings } from '#contract/calls/trends.ts';
import type { Database } from '#server/platform/database/database.ts';

export const readTrendSettings = async (db: Database): Promise<TrendSettings> =>
  (await db.selectFrom('trend_settings').select('target').executeTakeFirst()) ?? { target: null };

export async function saveTrendSettings(db: Database, settings: TrendSettings): Promise<void> {
  await db
    .insertInto('trend_settings')
    .values(settings)
    .onConflict((conflict) => conflict.column('only_row').doUpdateSet(settings))
    .execute();
}
