import { sql } from 'kysely';
import { afterAll, expect, inject, test } from 'vitest';
import { insertInputs, unpackInputs } from '#server/engine/daily-inputs/store.ts';
import { packEarlierInputs } from '#server/engine/daily-inputs/upgrade.ts';
import { countedAtEndOf } from '#server/engine/records/census.ts';
import { sumMonths } from '#server/engine/records/totals.ts';
import { readRulings } from '#server/features/disputes/level-changes.ts';
import { periodScores } from '#server/features/leaderboard/period-scores.ts';
import { hasLeagues } from '#server/features/leagues/members.ts';
import { awardDueMedals } from '#server/features/medals/award.ts';
import { connect } from '#server/platform/database/connect.ts';
import { migrate } from '#server/platform/database/migrate.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { createBlankDatabase } from '#tests/support/test-database.ts';

const [MANUAL, WATCHED, HIDDEN] = [1, 2, 3];

const reading = (measures) => ({ measures, cap: 100, figures: {}, arrivedAt: '2026-05-25T08:00:00.123Z' });
const manualEntries = reading({ 'group-1': { level: 1, count: 1, of: 1 } });
const fortinet = reading({ alert: { level: 1 / 7, count: 3, of: 29, lastDay: '2026-05-20' } });
const READINGS = { [MANUAL]: { manualEntries }, [WATCHED]: { manualEntries, fortinet } };

/** A week that is yet to be judged, in which the hotel with manual entries alone has the better score. */
const RELEASED_ROWS = [
  `insert into installation (is_demo, key_check, created_at) values (false, '', now())`,
  `insert into properties (code, name, color, address, created_at, updated_at)
    select name, name, '#000', 'Here', now(), now() from unnest(array['Manual', 'Watched', 'Hidden', 'Unscored']) as name`,
  `insert into users (uid, firstname, lastname, email, is_admin, is_active, has_all_hotels, created_at)
    values ('ada', 'Ada', 'Admin', 'ada@example.com', true, true, true, now())`,
  `insert into scoring_models values (1, '{}', now()), (2, '{}', now())`,
  `insert into daily_records
    (property_id, day, measured, bonus, cap, overall, coverage, provisional, stale_sources, rank, model_version, written_at)
    select id, date '2026-05-25' + nth, score, 0, 100, score, 100, false, '{}', id, 1, now()
    from (values (${MANUAL}, 100), (${WATCHED}, 80)) as hotel (id, score), generate_series(0, 6) as nth`,
  `insert into daily_inputs
    select property_id, day, case property_id
      when ${MANUAL} then jsonb '${JSON.stringify(READINGS[MANUAL])}' else '${JSON.stringify(READINGS[WATCHED])}' end
    from daily_records`,
  `insert into daily_records
    (property_id, day, measured, bonus, cap, overall, coverage, provisional, stale_sources, rank, model_version, written_at)
    values (${HIDDEN}, '2026-05-31', 99, 0, 100, 99, 100, false, '{}', 0, 1, now())`,
  `insert into properties (code, name, color, address, created_at, updated_at)
    values ('Later', 'Later', '#000', 'Here', now() + interval '1 day', now())`,
  `insert into monthly_totals values
    ('2026-05-31', ${MANUAL}, 7, 700, 700, 700, 0, 0), ('2026-05-31', ${WATCHED}, 7, 560, 560, 700, 0, 0),
    ('2026-05-31', ${HIDDEN}, 1, 99, 99, 100, 0, 0)`,
  `insert into watched_scores values (${WATCHED}, '2026-05-31', 80, 80, 100, 1)`,
  `insert into disputes
    (property_id, source, finding_key, criterion, subject, detail, kind, reason, status, asked_by, asked_at, decided_at)
    select ${WATCHED}, source, key, criterion, '', '', 'false_positive', '', status, 1, '2026-05-27', '2026-05-28'
    from (values
      ('dnsFilter', '4:2026-05-20:phishing', 'phishing', 'upheld'),
      ('dnsFilter', 'silent:2026-05-21', 'requests', 'rejected'),
      ('fortinet', '5:alert:0100032002', 'alert', 'upheld'),
      ('sentinelOne', 'threat:901', 'notResolved', 'upheld')
    ) as dispute (source, key, criterion, status)`,
];

const database = await createBlankDatabase(inject('template'));
const connection = await connect(
  readSettings(database.env, { data: database.dataDir }),
  createLogger('error'),
);
afterAll(() => connection.close().then(database.remove));

const { db } = connection;
await migrate(db, '017-totals-and-orders');
for (const statement of RELEASED_ROWS) await sql.raw(statement).execute(db);
await migrate(db);

test('a start goes on packing the released inputs where an interrupted one stopped', async () => {
  const all = (table) => db.selectFrom(table).selectAll().orderBy('day').orderBy('property_id').execute();
  const released = await all('unpacked_inputs');
  expect(released).toHaveLength(14);
  await insertInputs(
    db,
    released.slice(0, 6).map((row) => ({ ...row, written_at: new Date() })),
  );

  await packEarlierInputs(db, createLogger('error'));
  expect(await unpackInputs(db, await all('daily_inputs'))).toEqual(released);
  expect(await all('unpacked_inputs')).toEqual([]);
});

test('an upgraded group keeps one league', async () => {
  expect(await hasLeagues(db)).toBe(false);
});

test('released days with manual entries alone are provisional in rankings, and earn no medal', async () => {
  const scores = periodScores(await sumMonths(db, { first: '2026-05-01', last: '2026-05-31' }));
  expect([scores.get(MANUAL), scores.get(WATCHED)]).toMatchObject([
    { overall: 100, provisional: true },
    { overall: 80, provisional: false },
  ]);

  await awardDueMedals(db, '2026-06-01');
  expect(await db.selectFrom('medals').selectAll().execute()).toMatchObject([
    { property_id: WATCHED, medal: 'gold' },
  ]);
});

test('released days know who counted: not a hotel that was hidden then, nor one that was added later', async () => {
  const may = { first: '2026-05-01', last: '2026-05-31' };
  expect(periodScores(await sumMonths(db, may)).has(HIDDEN)).toBe(false);
  expect(await countedAtEndOf(db, may)).toMatchObject([
    { name: 'Manual', isScored: true },
    { name: 'Unscored', isScored: false },
    { name: 'Watched', isScored: true },
  ]);
});

test('the manual entries of a released score are no new source, which would hide its next drop', async () => {
  expect(await db.selectFrom('watched_scores').select('source_count').execute()).toEqual([
    { source_count: 2 },
  ]);
});

test('released versions of the weights have no known author, and a watched score is of the newest', async () => {
  expect(
    await db.selectFrom('scoring_models').select(['origin', 'author_id']).orderBy('version').execute(),
  ).toEqual([
    { origin: 'installation', author_id: null },
    { origin: 'unknown', author_id: null },
  ]);
  expect(await db.selectFrom('watched_scores').selectAll().execute()).toMatchObject([
    { version: 2, peak_version: 2 },
  ]);
});

test("released disputes get a DNSFilter finding's day, and explain the falls that read as ageing", async () => {
  const disputes = await db.selectFrom('disputes').select('found_on').orderBy('id').execute();
  expect(disputes.map(({ found_on }) => found_on)).toEqual(['2026-05-20', '2026-05-21', null, null]);

  const span = { after: new Date('2026-05-27'), upTo: new Date('2026-05-29') };
  expect(await readRulings(db, [WATCHED], span)).toMatchObject([
    { source: 'dnsFilter', criterion: 'phishing', change: -1 },
    { source: 'fortinet', criterion: 'alert', change: -1 },
  ]);
});
