import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { MOST_CHECKS, MOST_OWN_SOURCES } from '#contract/calls/own-sources.ts';
import { tablesInOrder } from '#server/host/backup/schema.ts';
import { defineSource, importRows } from '#tests/support/own-sources.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock, services } = server;
const oak = await admin.createHotel('OAK');
const manager = await server.userOf('OAK');

const SOURCES = '/api/custom/sources';
const courses = await defineSource(admin, {
  name: 'Courses',
  api_scoring_weight: 30,
  stale_after_days: 5,
  checks: [{ name: 'Basics', kind: 'share', awareness: 10 }],
});
const drills = await defineSource(admin, {
  name: 'Drills',
  api_scoring_weight: 10,
  checks: [{ name: 'Clicked', kind: 'share', awareness: 10 }],
});
const [basics] = courses.checks;
const path = `${SOURCES}/${courses.pid}`;
await importRows(admin, courses, ['OAK,Basics,Zebedee,no', 'OAK,Basics,Yolanda,yes']);
await importRows(admin, drills, ['OAK,Clicked,,10,10']);

const explain = (query = '') => admin.get(`/dashboard/${oak.pid}/explanation?${query}`);
const spells = async () => (await admin.get(`/findings?status=all&source=${courses.id}`)).findings;
const refusal = async (method: string, to: string, body?: object) =>
  (await admin.send(method, to, body)).body.code;

async function keepCounts(counts_only: boolean) {
  const { source } = await admin.get(path);
  await admin.patch(path, { checks: source.checks.map(({ pid }) => ({ pid, counts_only })) });
}

async function tablesNaming(text: string) {
  const searches = (await tablesInOrder(services.db)).map(
    (table) =>
      sql`select distinct ${sql.lit(table)} as name from ${sql.table(table)} own where own::text ilike ${`%${text}%`}`,
  );
  const { rows } = await sql<{ name: string }>`${sql.join(searches, sql` union all `)}`.execute(services.db);
  return rows.map(({ name }) => name).toSorted();
}

test('an edit moves a hotel as its preview said, and a new check has no mass until it has data', async () => {
  const before = (30 * 50 + 10 * 100) / 40;
  // Basics is now half of its source, and keeps 75% of its points.
  const after = (15 * 75 + 10 * 100) / 25;
  const checks = [
    { pid: basics.pid, weight: -0.5, severity: 'high' },
    { name: 'Cards', kind: 'share', compliance: 10 },
  ];
  expect((await admin.post(`${path}/preview`, { checks })).moves).toEqual([
    { pid: oak.pid, name: oak.name, before, after },
  ]);
  expect((await explain()).score).toBe(before);

  clock.advance({ days: 1 });
  const { source } = await admin.patch(path, { checks, reason: 'Agreed' });
  expect(await explain()).toMatchObject({
    score: after,
    not_measured: [{ source: courses.id, category: source.checks[1].id }],
    changes: [{ kind: 'weights', name: 'Cards', points: after - before }],
  });
  expect(await spells()).toMatchObject([{ subject: 'Zebedee', severity: 'high', closed_at: null }]);
  const [change] = (await admin.get('/api/weights/history?limit=1')).changes;
  expect(change).toMatchObject({
    reason: 'Agreed',
    rose: 1,
    differences: [{ kind: 'criterion_weight' }, { kind: 'group_added' }],
  });
});

test('a source with no part in a score is not said to have kept its points', async () => {
  const marks = async (query: string) =>
    (await explain(query)).sources.map(({ is_weightless }) => is_weightless);
  expect(await marks('score=awareness')).toEqual([undefined, undefined]);
  expect(await marks('score=experience')).toEqual([true, true]);
});

test("an edit that is wrong, or would undo another admin's, is refused and changes nothing", async () => {
  const before = await admin.get(path);
  const kept = { pid: basics.pid };
  for (const [body, code] of [
    [{ name: ' DRILLS ' }, 'source_name_taken'],
    [{ checks: [kept, { name: 'basics', kind: 'open' }] }, 'check_name_taken'],
    [{ checks: [{ ...kept, kind: 'open' }] }, 'check_kind_fixed'],
    [{ checks: [{ name: 'Kindless' }] }, 'check_incomplete'],
    [{ checks: [{ pid: drills.checks[0].pid }] }, 'no_such_check'],
    [{ checks: [{ ...kept, weight: 1 }] }, 'invalid_field'],
    [{ checks: Array.from({ length: MOST_CHECKS + 1 }, () => kept) }, 'invalid_field'],
    [{ checks: [kept], expected_checks: [basics.pid] }, 'edit_conflict'],
    [{ checks: [{ ...kept, weight: -0.2, expected: { weight: -1 } }] }, 'edit_conflict'],
  ] as const)
    expect(await refusal('PATCH', path, body), JSON.stringify(body)).toBe(code);
  expect(await admin.get(path)).toEqual(before);
});

test('it goes stale after its own days, and goes on counting', async () => {
  const { score } = await explain();
  const staleness = async () => {
    await services.scores.update();
    const [{ is_stale }] = (await admin.get(`${path}/results`)).results;
    return [is_stale, ...(await explain()).sources.map(({ stale }) => stale)];
  };
  clock.advance({ days: 3 });
  expect(await staleness()).toEqual([false, false, false]);
  clock.advance({ days: 1 });
  expect(await staleness()).toEqual([true, true, false]);
  expect((await explain()).score).toBe(score);

  await admin.patch(path, { stale_after_days: 30 });
  expect(await staleness()).toEqual([false, false, false]);
});

test('whoever passed is never stored, and counts only erases the others at the same score', async () => {
  const { score } = await explain();
  expect(await tablesNaming('Yolanda')).toEqual([]);
  expect(await tablesNaming('Zebedee')).toEqual(['findings', 'own_results']);

  const [{ pid, due_on }] = await spells();
  await keepCounts(true);
  await importRows(admin, courses, ['OAK,Basics,Zebedee,no', 'OAK,Basics,Yolanda,yes']);
  expect(await tablesNaming('Zebedee')).toEqual([]);
  expect((await explain()).score).toBe(score);
  const count = { pid, due_on, subject: '', detail: '1 / 2', closed_at: null };
  expect(await spells()).toMatchObject([count]);

  // Only the next file can say who.
  await keepCounts(false);
  expect(await spells()).toMatchObject([count]);
});

test('counts only undoes no false positive, no accepted risk of a past day, and no lateness', async () => {
  const failing = ['Xena', 'Walt', 'Vera'].map((name) => `OAK,Basics,${name},no`);
  await importRows(admin, courses, [...failing, 'OAK,Basics,Yolanda,yes']);
  for (const [name, terms] of [
    ['Xena', { kind: 'false_positive' }],
    ['Walt', { kind: 'accepted_risk', expires_on: '2027-01-01' }],
  ] as const) {
    const finding_id = (await spells()).find(({ subject }) => subject === name).id;
    const asked = await manager.post(`/dashboard/${oak.pid}/disputes`, {
      finding_id,
      reason: 'Away',
      ...terms,
    });
    await admin.patch(`/disputes/${asked.dispute.pid}`, { status: 'upheld' });
  }
  // Walt and Vera were due after seven.
  clock.advance({ days: 8 });
  await services.scores.update();
  const { score, day } = await explain();
  const overdue = async (query = '') => (await admin.get(`/findings?overdue=true&${query}`)).total;

  clock.advance({ days: 1 });
  await keepCounts(true);
  expect((await explain()).score).toBe(score);
  expect([await overdue(`as_of=${day}`), await overdue()]).toEqual([1, 1]);
  expect(await tablesNaming('Walt')).toEqual(['audit_entries']);
});

test('a deleted source leaves today, and every earlier day is explained as before', async () => {
  const { day } = await explain();
  clock.advance({ days: 1 });
  await services.scores.update();
  const past = await explain(`from=2026-06-17&to=${day}`);
  const { moves } = await admin.post(`${path}/preview`, { checks: [] });

  await admin.delete(path);
  expect(await explain()).toMatchObject({
    score: moves[0].after,
    changes: [{ kind: 'source_lost', source: courses.id }],
  });
  expect(await explain(`from=2026-06-17&to=${day}`)).toEqual(past);
  expect((await spells()).map(({ closed_as }) => closed_as).toSorted()).toEqual([
    'false_positive',
    'retired',
    'retired',
    'unlinked',
  ]);
  expect((await admin.get('/api/custom/names')).sources[0]).toMatchObject({
    name: 'Courses',
    is_deleted: true,
    checks: [{ name: 'Basics' }, { name: 'Cards' }],
  });
  expect(await refusal('GET', path)).toBe('no_such_source');
  expect(
    (await admin.get('/api/weights/history')).changes.map(({ can_roll_back }) => can_roll_back),
  ).not.toContain(true);
});

test('a hotel whose results are removed has no data, which is no score', async () => {
  const results = `${SOURCES}/${drills.pid}/results/${oak.pid}`;
  await admin.delete(results);
  expect((await admin.get('/hotels')).hotels).toMatchObject([{ overall: null }]);
  expect(await refusal('DELETE', results)).toBe('no_such_results');
});

test('deleted sources leave room for others, up to the limit', async () => {
  const others = Array.from({ length: MOST_OWN_SOURCES - 2 }, (_, index) => ({
    name: `S${index}`,
    stale_after_days: 1,
  }));
  await services.db.insertInto('own_sources').values(others).execute();
  await defineSource(admin, { name: 'Courses' });
  expect(await refusal('POST', SOURCES, { name: 'One more' })).toBe('too_many_sources');
});
