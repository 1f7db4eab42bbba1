import { runOnPostgres } from '#tests/support/test-database.ts';
import { heading, show } from '../figures.ts';
import type { Stage } from '../stage.ts';

/** Every table that a day's scoring adds to. */
const DAILY_TABLES = ['daily_records', 'daily_inputs', 'input_outlines', 'unscored_days', 'monthly_totals'];
const LARGEST_TABLES = 5;
const MB = 1e6;

/** Sizes on disk, with indexes and free space. The embedded database has the same format, but no port to ask it at. */
export async function measureStorage({ group, databaseUrl }: Stage) {
  if (!databaseUrl) return;
  heading('Storage');
  const ask = (query: string) => runOnPostgres(databaseUrl, query);
  const tables = await ask(`
    select relname as name, pg_total_relation_size(relid)::float8 as bytes from pg_stat_user_tables order by 2 desc`);
  const [{ days, whole }] = await ask(`
    select count(*)::float8 as days, pg_database_size(current_database())::float8 as whole from daily_records`);

  const daily = tables.filter(({ name }) => DAILY_TABLES.includes(name));
  show('A hotel-day', daily.reduce((total, { bytes }) => total + bytes, 0) / days, 'B', {
    atMost: group.targets.hotelDayBytes,
  });
  show('The whole database', whole / MB, 'MB');
  for (const { name, bytes } of tables.slice(0, LARGEST_TABLES)) show(`  ${name}`, bytes / MB, 'MB');
}
