import type { Database } from '#server/platform/database/database.ts';

const DEFAULTS = { drop_points: 10, has_looked: false, has_seen_findings: false };
type AlertSettings = typeof DEFAULTS;

export const readAlertSettings = async (db: Database): Promise<AlertSettings> =>
  (await db
    .selectFrom('alert_settings')
    .select(['drop_points', 'has_looked', 'has_seen_findings'])
    .executeTakeFirst()) ?? DEFAULTS;

export async function saveAlertSettings(db: Database, change: Partial<AlertSettings>): Promise<void> {
  await db
    .insertInto('alert_settings')
    .values({ ...DEFAULTS, ...change })
    .onConflict((conflict) => conflict.column('only_row').doUpdateSet(change))
    .execute();
}
