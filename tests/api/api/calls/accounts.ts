import type { TestServer } from '#tests/support/test-server.ts';
import { EDITORS, OVERSEERS, SIGNED_IN, ANYONE, by, at, sending, each, csv, unique } from '../call-rules.ts';

const person = ({ hotel }) => ({
  firstname: 'New',
  lastname: 'User',
  email: `${unique('new')}@example.com`,
  property_rights: hotel.code,
});

export default ({ admin }: TestServer) => ({
  ...each(by(ANYONE), ['GET /meta', 'GET /health', 'GET /openapi.json']),
  ...each(by(ANYONE, sending({})), [
    'POST /sign/code',
    'POST /sign/verify',
    'POST /sign/admin',
    'POST /sign/sso',
    'POST /sign/sso/exchange',
  ]),
  ...each(by(SIGNED_IN), [
    'POST /sign/out',
    'GET /users/me',
    'GET /account/session',
    'POST /account/session/activity',
    'GET /account/tokens',
    'GET /account/subscription',
  ]),
  'PATCH /users/me': by(SIGNED_IN, () => ({ body: { lastname: unique('Name') } })),
  'PATCH /account/subscription': by(SIGNED_IN, sending({ monthly_report: true })),
  'POST /account/tokens': by(SIGNED_IN, sending({ name: 'Script' })),
  'DELETE /account/tokens/{pid}': by(SIGNED_IN, async (_records, client) => {
    const { body } = await client.send('POST', '/account/tokens', { name: 'Script' });
    return { path: `/account/tokens/${body.record?.pid ?? 1}` };
  }),

  'GET /sign-in-rules': by(['admin', 'auditor']),

  'GET /users': by(OVERSEERS),
  'GET /users/{pid}': at(OVERSEERS, ({ user }) => ({ path: `/users/${user.pid}` })),
  'POST /users': at(EDITORS, (records) => ({ body: person(records) })),
  'PUT /users/{pid}': at(EDITORS, ({ user }) => ({
    path: `/users/${user.pid}`,
    body: { lastname: unique('Name') },
  })),
  'DELETE /users/{pid}': at(EDITORS, async ({ fresh }) => ({ path: `/users/${(await fresh.user()).pid}` })),
  'DELETE /users/{pid}/sign-on': at(EDITORS, async ({ fresh }) => ({
    path: `/users/${(await fresh.user()).pid}/sign-on`,
  })),
  'POST /users/{pid}/restore': at(EDITORS, async ({ fresh }) => {
    const { pid } = await fresh.user();
    await admin.delete(`/users/${pid}`);
    return { path: `/users/${pid}/restore` };
  }),
  // A row of another hotel is rejected alone, as roles.test.ts shows.
  'POST /users/import': by(EDITORS, (records) => {
    const row = person(records);
    return { body: csv(Object.keys(row).join(), Object.values(row).join()) };
  }),
  'GET /audit': by(OVERSEERS),
  'POST /audit/exports': by(SIGNED_IN, sending({ table: 'Users', rows: 1 })),
});
