import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { unpackInputs } from '#server/engine/daily-inputs/store.ts';
import { modelOfVersion } from '#server/engine/weights/models.ts';
import { vacuumWhereDue } from '#server/platform/database/vacuum.ts';
import { score } from '#server/scoring/score.ts';
import { addExampleHotel } from '#tests/support/example-hotel.ts';
import { startTestServer } from '#tests/support/test-server.ts';

// 23:30 in Auckland, where the day ends half an hour later.
const server = await startTestServer({
  now: '2026-06-17T11:30:00Z',
  env: { POSTURE_TIME_ZONE: 'Pacific/Auckland' },
});
const { admin, clock } = server;
const { hotel, vendor } = await addExampleHotel(server);

const records = async () => (await admin.get(`/dashboard/${hotel.pid}`)).metrics;
const weighDisks = (weight) =>
  admin.patch('/api/sentinelone/configuration/scores/diskencryption', { diskNotEncrypted: weight });

test("a day ends at the group's midnight, after which its record never changes", async () => {
  const [first] = await records();
  clock.advance({ minutes: 30 });
  await weighDisks(-0.5);

  const [today, yesterday] = await records();
  expect([today.day, yesterday]).toEqual(['2026-06-18', first]);
  expect(today.metric_overall_score).toBeGreaterThan(first.metric_overall_score);
});

test('a clock that falls back behind midnight writes to the newest day, and reopens none', async () => {
  const [newest, finished] = await records();
  clock.advance({ minutes: -1 });
  await weighDisks(-0.4);
  clock.advance({ minutes: 1 });

  const [today, yesterday] = await records();
  expect(yesterday).toEqual(finished);
  expect(today.metric_overall_score).toBeGreaterThan(newest.metric_overall_score);
});

test('days missed while down are filled from what was held, not from the change that follows', async () => {
  const [held] = await records();
  await server.restart(async () => clock.advance({ days: 4 }));
  for (const agent of vendor.world.agents) agent.isEncrypted = true;
  await admin.sync('sentinelone');

  const [today, ...missed] = (await records()).slice(0, 4);
  expect(today.metric_overall_score).toBeGreaterThan(held.metric_overall_score);
  expect(
    missed.map(({ day, metric_overall_score, stale_sources }) => [day, metric_overall_score, stale_sources]),
  ).toEqual([
    ['2026-06-21', held.metric_overall_score, ['sentinelOne']],
    ['2026-06-20', held.metric_overall_score, ['sentinelOne']],
    ['2026-06-19', held.metric_overall_score, ['sentinelOne']],
  ]);
});

test('the job writes a new day with no call to prompt it', async () => {
  clock.advance({ days: 1 });
  await server.runJob('write-daily-records');
  expect((await records())[0]).toMatchObject({ day: '2026-06-23', coverage: 100, provisional: false });
});

test('every stored day can be recomputed from its own record and its model version', async () => {
  await weighDisks(-0.9);
  const { db } = server.services;
  const stored = await db
    .selectFrom('daily_records as record')
    .innerJoin('daily_inputs as inputs', 'inputs.day', 'record.day')
    .selectAll()
    .execute();
  expect(new Set(stored.map((row) => row.model_version)).size).toBe(3);

  for (const { readings, model_version, ...record } of await unpackInputs(db, stored)) {
    expect(record).toMatchObject(score(await modelOfVersion(db, model_version), readings, record.bonus));
  }
});

test('a table is vacuumed once many of its rows have been replaced, and not again', async () => {
  const { db } = server.services;
  async function vacuums() {
    await vacuumWhereDue(db);
    const counts = sql`select vacuum_count from pg_stat_user_tables where relname = 'readings'`;
    return (await counts.execute(db)).rows;
  }
  expect(await vacuums()).toEqual([{ vacuum_count: 0 }]);

  await db.connection().execute(async (connection) => {
    await sql`do $$ begin for nth in 1..100 loop update readings set source = source; end loop; end $$`.execute(
      connection,
    );
    await sql`select pg_stat_force_next_flush()`.execute(connection);
  });
  expect(await vacuums()).toEqual([{ vacuum_count: 1 }]);
  expect(await vacuums()).toEqual([{ vacuum_count: 1 }]);
});
