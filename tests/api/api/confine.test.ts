import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { confine } from '#server/api/access/confine.ts';
import { ROW_POLICIES } from '#server/api/access/row-policies.ts';
import { tablesInOrder } from '#server/host/backup/schema.ts';
import { furnisher } from '#tests/support/furnished-hotel.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { db } = server.services;
const { hotel } = await (await furnisher(server))('Faraway', 'Theirs');
const empty = await server.admin.createHotel('EMPTY');

const WITH_A_ROW_FOR_A_NEW_HOTEL = ['properties', 'audit_entries', 'unscored_days'];

const readable = Object.keys(ROW_POLICIES).filter((table) => ROW_POLICIES[table] !== false);
const rowsOf = async (handle, table) =>
  (await sql`select own::text from ${sql.table(table)} own`.execute(handle)).rows;

test('every table has a policy', async () => {
  expect(Object.keys(ROW_POLICIES)).toEqual(expect.arrayContaining(await tablesInOrder(db)));
});

/** They name whoever acted at one's own hotels, who may be any user. */
const DIRECTORIES = ['user_directory', 'user_names'];

test.each(readable.filter((table) => !DIRECTORIES.includes(table)))(
  '%s shows nothing of another hotel',
  async (table) => {
    const rows = await rowsOf(confine(db, [empty.pid]), table);
    expect(JSON.stringify(rows)).not.toMatch(/theirs|faraway/i);
    if (ROW_POLICIES[table] !== true)
      expect(rows).toHaveLength(WITH_A_ROW_FOR_A_NEW_HOTEL.includes(table) ? 1 : 0);
  },
);

test.each([
  'sites',
  'sentinelone_applications',
  'fortinet_logs',
  'dns_traffic',
  'incidents',
  'alerts',
  'quests',
])("%s shows all of one's own", async (table) => {
  const rows = await rowsOf(db, table);
  expect(rows).not.toEqual([]);
  expect(await rowsOf(confine(db, [hotel.pid]), table)).toHaveLength(rows.length);
});

test('someone with no hotel reads none', async () => {
  expect(await rowsOf(confine(db, []), 'properties')).toEqual([]);
});

test("a write, or a read of the server's bookkeeping, is an error", async () => {
  const confined = confine(db, [hotel.pid]);
  await expect(confined.deleteFrom('properties').execute()).rejects.toThrow('only takes plain selects');
  await expect(rowsOf(confined, 'tokens')).rejects.toThrow('no table "tokens"');
});
