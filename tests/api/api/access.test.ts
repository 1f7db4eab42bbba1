/** Makes every call as every role, about their own hotel and about another, whose data must be in no answer. */
import { describe, expect, inject, test } from 'vitest';
import { SAME_ORIGIN_HEADER } from '#contract/calls/sign-in.ts';
import { ROLES, type Role } from '#contract/roles.ts';
import { stateOf } from '#tests/support/database-state.ts';
import { openPack } from '#tests/support/evidence-pack.ts';
import { furnisher } from '#tests/support/furnished-hotel.ts';
import { textOf } from '#tests/support/pdf.ts';
import { startTestServer } from '#tests/support/test-server.ts';
import { csv } from './call-rules.ts';
import { everyCall, isWrite, waitForJobs } from './every-call.ts';

const server = await startTestServer();
const { admin } = server;
const calls = everyCall(server);
const furnish = await furnisher(server);

const own = await furnish('Homestead', 'Ours');
const users = {};
for (const role of ROLES) users[role] = await server.userOf(own.hotel.code, { role });

/** Roles differ only in the guard. On the slower database, the two that between them make every call are enough. */
const LIMITED_ROLES: Role[] =
  'folder' in inject('template') ? ['regional_admin', 'auditor'] : ROLES.filter((role) => role !== 'admin');

/** A place in the group's ranking is the one thing that another hotel may change. */
const RANKING_FIELDS = new Set([
  'rank',
  'ranked',
  'metric_rank',
  'top7days',
  'leaders',
  'leaderboard',
  'leagues',
  'peers',
]);

/** An export would add to the audit log, which is among what is read. */
const UNREAD = /(?:thumbnail|export|download)$/;

async function readEverything() {
  const answers = {};
  for (const role of LIMITED_ROLES) {
    for (const { name, prepare } of calls.filter(
      ({ method, isPublic, name }) => method === 'GET' && !isPublic && !UNREAD.test(name),
    )) {
      const { body } = await (await prepare(own, users[role]))();
      answers[`${name} as ${role}`] = JSON.stringify(body, (key, value) =>
        RANKING_FIELDS.has(key) ? undefined : value,
      );
    }
  }
  return answers;
}

// Signs each token in, which the list of tokens shows.
await Promise.all(ROLES.map((role) => users[role].get('/users/me')));
const answersAlone = await readEverything();
const other = await furnish('Faraway', 'Theirs');
const answersInCompany = await readEverything();

/** These show every visible hotel's name and overall score to anyone signed in. */
const RANKINGS = /leaderboard|summary|top\/properties/;

const wordsOf = async ({ headers, body }) => {
  if (headers.get('content-type') === 'application/pdf') return textOf(body);
  if (headers.get('content-type') === 'application/zip') return Object.values(openPack(body).files).join();
  return Buffer.isBuffer(body) ? body.toString() : JSON.stringify(body);
};

async function expectNothingOfOther(name: string, answer) {
  const words = await wordsOf(answer);
  expect(words).not.toMatch(/theirs/i);
  if (!RANKINGS.test(name)) expect(words).not.toContain(other.hotel.name);
}

const { paths } = await server.nobody.get('/openapi.json');
const operations = Object.fromEntries(
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => [
      `${method.toUpperCase()} ${path.replace('/v1', '')}`,
      operation,
    ]),
  ),
);

test('every call has a rule, and every rule a call', () => {
  expect(calls.map(({ name }) => name).toSorted()).toEqual(Object.keys(operations).toSorted());
});

test("the OpenAPI document shows each call's permission, scope and roles", () => {
  expect(operations['PUT /properties/{pid}']).toMatchObject({
    'x-permission': 'hotels.edit',
    'x-scope': 'hotel',
    'x-roles': ['admin', 'regional_admin'],
    'x-access': 'admin',
  });
  expect(Object.values(operations).filter((one) => !one['x-permission'] || !one['x-scope'])).toEqual([]);
});

test('another hotel changes nothing that they read, not even a count or a mean', () => {
  expect(answersInCompany).toEqual(answersAlone);
});

test("each list does hold their own hotel's data, and an admin's the other's too", async () => {
  const lists = [
    '/api/sites',
    '/api/sentinelone/agents',
    '/api/sentinelone/licences',
    '/api/sentinelone/risk-applications',
    '/api/sentinelone/threats',
    '/api/fortinet/logs?limit=2',
    '/api/fortinet/scores',
    '/api/dnsfilter/threats',
    '/api/requests/dnsfilter',
    '/api/threatspikelabs/incidents',
    '/audit',
    '/users',
    '/quests',
    '/disputes',
    '/attestations',
    '/attention',
    '/properties',
  ];
  for (const path of lists) {
    expect(JSON.stringify(await users.auditor.get(path)), path).toMatch(/\bours/i);
    expect(JSON.stringify(await users.admin.get(path)), path).toMatch(/theirs/i);
  }
  for (const path of ['/alerts', `/api/custom/sources/${own.source.pid}/results`]) {
    expect(JSON.stringify(await users.auditor.get(path)), path).toContain(own.hotel.name);
    expect(JSON.stringify(await users.admin.get(path)), path).toContain(other.hotel.name);
  }
});

test("the group's PDF is of their hotels alone", async () => {
  const download = (role) => users[role].send('POST', '/dashboard/download/report', { year: 2026, month: 6 });
  expect(await wordsOf(await download('admin'))).toContain(other.hotel.name);
  for (const role of LIMITED_ROLES) {
    const answer = await download(role);
    expect(await wordsOf(answer)).toContain(own.hotel.name);
    await expectNothingOfOther('report', answer);
  }
});

test('a pack that names no hotel is of their hotels alone', async () => {
  const take = (role) => users[role].send('POST', '/evidence/pack', { from: '2026-06-01', to: '2026-06-30' });
  expect(await wordsOf(await take('admin'))).toMatch(/theirs/i);
  await expectNothingOfOther('pack', await take('auditor'));
});

test('a tag neither lets an admin decide their own dispute nor hides why a sync failed', async () => {
  await admin.put(`/properties/${own.hotel.pid}`, { tags: { Side: 'Home' } });
  const { dispute } = await admin.post(`/dashboard/${own.hotel.pid}/disputes`, own.disputeRequest());
  const tagged = await admin.get('/disputes?tag=Side:Home');
  expect(tagged).toEqual(await admin.get(`/disputes?propertyPid=${own.hotel.pid}`));
  expect(tagged.disputes[0]).toMatchObject({ pid: dispute.pid, status: 'waiting', may_decide: false });

  const { last_error } = await admin.sync('fortinet');
  expect(await admin.get('/api/fortinet/status?tag=Side:Home')).toMatchObject({ last_error });
});

test('a hotel is refused wherever it is named', async () => {
  for (const path of ['/disputes?', '/audit?', '/quests/completions?year=2026&month=6&']) {
    expect((await users.auditor.send('GET', `${path}propertyPid=${other.hotel.pid}`)).body.code).toBe(
      'not_your_hotel',
    );
  }
});

test('a hotel that does not exist is refused like any other that is not yours', async () => {
  for (const path of ['/dashboard/999999', '/dashboard/details/NOWHERE']) {
    expect((await users.manager.send('GET', path)).status).toBe(403);
    expect((await admin.send('GET', path)).status).toBe(404);
  }
});

describe.each(calls.filter(({ isPublic }) => !isPublic))('$name', (call) => {
  const { name, who, isAboutHotel, prepare } = call;

  /** Signing out takes a token of its own. */
  async function ready(role: string, records) {
    if (name !== 'POST /sign/out') return prepare(records, users[role]);
    const client = await server.clientFor(users[role].user.pid);
    await client.get('/users/me');
    return prepare(records, client);
  }

  test('is refused without a token, and to a role without its permission', async () => {
    expect((await (await prepare(own, server.nobody))()).status).toBe(401);
    for (const role of ROLES.filter((role) => !who.includes(role))) {
      const answer = await (await ready(role, own))();
      expect(answer.status, role).toBe(403);
    }
  });

  test("gives the other roles their own hotel, and nothing of another's", async () => {
    for (const role of LIMITED_ROLES.filter((role) => who.includes(role))) {
      const answer = await (await ready(role, own))();
      expect(answer.status, role).toBe(200);
      await expectNothingOfOther(name, answer);
      if (!isAboutHotel) continue;

      const trespass = await ready(role, other);
      const before = isWrite(call) && (await stateOf(server.services.db));
      const refusal = await trespass();
      expect(refusal.status, role).toBeOneOf([403, 404]);
      await expectNothingOfOther(name, refusal);
      if (before) expect(await stateOf(server.services.db)).toEqual(before);
    }
    // An admin has the whole group, whatever their list of hotels.
    expect((await (await ready('admin', other))()).status).toBe(200);
    if (/\/(?:sync|alerts\/settings)$/.test(name)) await waitForJobs(server);
  });
});

test.each(calls.filter(({ isPublic }) => isPublic))('$name is open to anyone', async ({ name, prepare }) => {
  const answer = await (await prepare(own, server.nobody))();
  expect(answer.status).toBeOneOf([200, 400, 404]);
  await expectNothingOfOther(name, answer);
});

test('what was done at the other hotel left nothing of it in their audit log', async () => {
  await expectNothingOfOther('audit', await users.auditor.send('GET', '/audit'));
  expect((await users.auditor.get('/audit?search=theirs')).total).toBe(0);
});

test('every call that changes anything is refused to a read-only token', async () => {
  const { token } = await admin.post('/account/tokens', { name: 'Reader', read_only: true });
  for (const { name, method } of calls.filter(isWrite)) {
    const { body } = await server
      .clientWith(token)
      .send(method, name.split(' ')[1].replaceAll(/\{\w+\}/g, '1'), {});
    expect(body.code, name).toBe('read_only_token');
  }
});

describe('a token that pushes to one source', () => {
  const sourcePath = `/api/custom/sources/${own.source.pid}`;
  const file = csv('hotel,check,subject,passed', 'OURS,Course,Ours clerk,yes', 'Homested,Course,Someone,no');
  const ask = (client, fields = {}) =>
    client.send('POST', '/account/tokens', { name: 'Push', push_source: own.source.pid, ...fields });
  const pusherOf = async (client, fields = {}) => server.clientWith((await ask(client, fields)).body.token);
  const push = (client, query = '', path = sourcePath) => client.send('POST', `${path}/import${query}`, file);

  test('is made only by someone who may import, for a source that exists, and never read-only', async () => {
    expect((await ask(users.regional_admin)).body.code).toBe('not_permitted');
    expect((await ask(admin, { push_source: 999 })).body.code).toBe('no_such_source');
    expect((await ask(admin, { read_only: true })).body.code).toBe('push_token_read_only');

    const { record } = (await ask(admin)).body;
    expect(record.push_source).toEqual({ pid: own.source.pid, name: 'Courses' });
    expect((await admin.get('/account/tokens')).tokens).toContainEqual(record);
    const [entry] = (await admin.get('/audit?limit=1')).entries;
    expect(entry).toMatchObject({ action: 'token-created', after: { 'push_source.name': 'Courses' } });
  });

  test('is refused every other call, another source, a mapping, and use as a cookie', async () => {
    const pusher = await pusherOf(admin);
    const others = calls.filter(
      ({ name, isPublic }) => !isPublic && name !== 'POST /api/custom/sources/{pid}/import',
    );
    for (const { name, method } of others) {
      const path = name.split(' ')[1].replaceAll(/\{\w+\}/g, own.source.pid);
      expect((await pusher.send(method, path)).body.code, name).toBe('push_only_token');
    }

    const { source } = await admin.post('/api/custom/sources', { name: 'Scanner' });
    expect((await push(pusher, '', `/api/custom/sources/${source.pid}`)).body.code).toBe('push_only_token');
    expect((await push(pusher, '?mapping_bytes=2')).body.code).toBe('push_only_token');

    const asCookie = ({ token }) =>
      server.nobody.send('POST', `${sourcePath}/import?dry_run=true`, file, {
        cookie: `posture_session_${new URL(server.url).port}=${token}`,
        [SAME_ORIGIN_HEADER]: '1',
      });
    expect((await asCookie(admin)).status).toBe(200);
    expect((await asCookie(pusher)).body.code).toBe('push_only_token');
  });

  test("imports, and learns no hotel's score or name from it", async () => {
    const pusher = await pusherOf(admin);
    expect(await wordsOf(await push(admin, '?dry_run=true'))).toMatch(/Homestead.*preview/);
    for (const query of ['?dry_run=true', '']) {
      const answer = await push(pusher, query);
      expect(answer.body).toMatchObject({ imported: 1, unknown_hotels: [{ value: 'Homested' }] });
      expect(await wordsOf(answer)).not.toMatch(/Homestead|preview/);
    }
    const { results } = await admin.get(`${sourcePath}/results?search=Homestead`);
    expect(results).toMatchObject([{ failed: 0, total: 1 }]);
  });

  test("stops with its user's rights, with its source, and when it expires", async () => {
    const maker = await server.userOf('all', { role: 'admin' });
    const demoted = await pusherOf(maker);
    await admin.put(`/users/${maker.user.pid}`, { role: 'auditor' });
    expect((await push(demoted)).body.code).toBe('not_permitted');

    const { source } = await admin.post('/api/custom/sources', { name: 'Drills' });
    const orphan = await pusherOf(admin, { name: 'Orphan', push_source: source.pid });
    await admin.delete(`/api/custom/sources/${source.pid}`);
    expect((await push(orphan, '', `/api/custom/sources/${source.pid}`)).status).toBe(401);
    expect(JSON.stringify(await admin.get('/account/tokens'))).not.toContain('Orphan');

    const brief = await pusherOf(admin, { expires_in_days: 1 });
    server.clock.advance({ days: 1 });
    expect((await push(brief)).status).toBe(401);
  });
});
