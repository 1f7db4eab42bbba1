/**
 * Tries every call in the OpenAPI document as four kinds of caller. Who may make each is written down apart
 * from the server, in access-rules/: one of the names in EXPECTED, or `{who, path, body}` where a
 * call names its hotel in some other way than by `{pid}` or `{code}`.
 */
import { expect, test } from 'vitest';
import { issueToken } from '#server/accounts/tokens/tokens.ts';
import { modulesFor } from '#server/host/modules.ts';
import { addExampleHotel } from '#tests/support/example-hotel.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, services } = server;
const { hotel } = await addExampleHotel(server, 'PRIVATE-CODE', {
  name: 'Harbour',
  address: '1 Private Lane',
});
const { quest } = await admin.post('/quests', {
  title: 'Private quest',
  description: 'Ours',
  score: 1,
  properties: [hotel.pid],
});
await admin.createHotel('OTHER');

const ruleFiles = Object.values(import.meta.glob('./access-rules/*.ts', { eager: true, import: 'default' }));
const rules = Object.assign(
  {},
  ...(await Promise.all(ruleFiles.map((rulesFor) => rulesFor({ server, hotel, quest })))),
);

const { paths } = await server.nobody.get('/openapi.json');
const calls = Object.entries(paths).flatMap(([path, methods]) =>
  Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('/v1', '')}`),
);

const stranger = await server.userOf('OTHER');
const users = [stranger.user, (await server.userOf(hotel.code)).user, (await admin.get('/users/me')).user];

/** A token for one call, since one of the calls is to sign out. */
async function clientOf({ pid }, readOnly = false) {
  const request = { userId: pid, kind: 'api', name: 'Test', lifeInDays: 1, readOnly } as const;
  return server.clientWith((await issueToken(services, request)).token);
}

/** An admin's writes go to a record that does not exist, so that nothing which later calls need is deleted. */
function requestFor(call: string) {
  const [method, pattern] = call.split(' ');
  const { who, path, body } = typeof rules[call] === 'string' ? { who: rules[call] } : rules[call];
  const params = { pid: who === 'hotel' ? hotel.pid : 999_999, code: hotel.code };
  const filled = pattern.replaceAll(/\{(\w+)\}/g, (_, name) => params[name] ?? 'x');
  return {
    who,
    send: (client) => client.send(method, path ?? filled, body ?? (method === 'GET' ? undefined : {})),
  };
}

/** For nobody, a user of another hotel, a user of this hotel, and an admin. */
const letIn = expect.toSatisfy((status) => status < 500 && status !== 401 && status !== 403);
const EXPECTED = {
  anyone: [letIn, letIn, letIn, letIn],
  'signed-in': [401, letIn, letIn, letIn],
  hotel: [401, 403, 200, 200],
  'hotel, else hidden': [401, 404, 200, 200],
  admin: [401, 403, 403, letIn],
};

test('every call has a rule, and every rule a call', () => {
  expect(Object.keys(rules).toSorted()).toEqual(calls.toSorted());
});

test.each(calls.filter((call) => call in rules))('%s', async (call) => {
  const { who, send } = requestFor(call);
  const answers = [await send(server.nobody)];
  for (const user of users) answers.push(await send(await clientOf(user)));
  expect(answers.map(({ status }) => status)).toEqual(EXPECTED[who]);

  const toStranger = JSON.stringify(answers[1].body);
  for (const secret of [hotel.code, hotel.address, quest.title, 'PC-01'])
    expect(toStranger).not.toContain(secret);
});

test('a hotel that does not exist is refused like any other that is not yours', async () => {
  for (const path of ['/dashboard/999999', '/dashboard/details/NOWHERE']) {
    expect((await stranger.send('GET', path)).status).toBe(403);
    expect((await admin.send('GET', path)).status).toBe(404);
  }
});

const writes = modulesFor(services.settings)
  .flatMap((module) => module.routes?.(services) ?? [])
  .filter(({ call }) => call.method !== 'GET' && call.permission !== 'public' && !call.changesNothing);

test('every call that changes anything is refused to a read-only token', async () => {
  const reader = await clientOf(users[2], true);
  for (const { call } of writes) {
    const { body } = await reader.send(call.method, call.path.replaceAll(/:\w+/g, '1'), {});
    expect(body.code, call.path).toBe('read_only_token');
  }
});

test('every call that changes anything has an audit rule', () => {
  expect(writes.filter(({ audit }) => !audit).map(({ call }) => `${call.method} ${call.path}`)).toEqual([]);
});
