import path from 'node:path';
import { sql } from 'kysely';
import { expect, inject, onTestFinished, test } from 'vitest';
import { backUp } from '#server/host/backup/back-up.ts';
import { restore } from '#server/host/backup/restore.ts';
import { connect } from '#server/platform/database/connect.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { createTestDatabase } from '#tests/support/test-database.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const { services, database, clock } = await startTestServer();
const { log } = services;

const TABLES = [
  'create table teams (id integer primary key, leader integer not null)',
  'create table staff (id integer primary key, team integer not null references teams, mentor integer references staff)',
  'alter table teams add foreign key (leader) references staff',
];

async function run(db, ...statements: string[]) {
  const results = [];
  for (const statement of statements) results.push((await sql.raw(statement).execute(db)).rows);
  return results;
}

// Each mentor is in a later row, and the first rows' mentor in a later batch.
await run(
  services.db,
  ...TABLES,
  `with team as (insert into teams values (1, 20))
   insert into staff select id, 1, nullif(20, id) from generate_series(1, 20) id`,
);
const file = path.join(database.dataDir, 'cycle.backup');
await backUp(services.snapshot, file, clock.now());

/** An empty database with the same tables, and a way to run statements on it. */
async function createTarget(...moreStatements: string[]) {
  const target = await createTestDatabase(inject('template'));
  onTestFinished(target.remove);
  const settings = readSettings(target.env, { data: target.dataDir });
  async function runThere(...statements: string[]) {
    const connection = await connect(settings, log);
    return run(connection.db, ...statements).finally(() => connection.close());
  }
  await runThere(...TABLES, ...moreStatements);
  return { settings, runThere };
}

test('tables that refer to each other or to themselves are restored whole, with their keys as strict', async () => {
  const { settings, runThere } = await createTarget();
  await restore(settings, file, log);

  const queries = [
    'select * from teams',
    'select * from staff order by id',
    "select conname::text, condeferrable from pg_constraint where contype = 'f' order by 1",
  ];
  const restored = await runThere(...queries);
  expect(restored[1]).toHaveLength(20);
  expect(restored).toEqual(await run(services.db, ...queries));
});

test('a deferred key is still checked, and a restore that breaks it stores nothing', async () => {
  const { settings, runThere } = await createTarget(
    'alter table teams add constraint leader_is_a_team foreign key (leader) references teams',
  );
  await expect(restore(settings, file, log)).rejects.toThrow('leader_is_a_team');
  expect(await runThere('select * from staff')).toEqual([[]]);
});
