import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { addExampleHotel } from '#tests/support/example-hotel.ts';
import { ADMIN_EMAIL, startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, nobody, clock } = server;
const { hotel, vendor } = await addExampleHotel(server, 'A', { name: "Hôtel O'Hara" });

const entries = async (query = {}) => (await admin.get(`/audit?${new URLSearchParams(query)}`)).entries;
const newest = async () => (await entries({ limit: 1 }))[0];

describe('the audit log', () => {
  test('tells who changed what and when, with only the fields that changed', async () => {
    clock.advance({ minutes: 5 });
    await admin.put(`/properties/${hotel.pid}`, { address: '2 New Road', color: hotel.color });
    expect(await newest()).toMatchObject({
      at: clock.now().toISOString(),
      actor: ADMIN_EMAIL,
      ip: '127.0.0.1',
      subject: hotel.name,
    });
    expect(await newest()).toEqual(
      expect.objectContaining({ before: { address: hotel.address }, after: { address: '2 New Road' } }),
    );

    await admin.patch('/api/sentinelone/configuration/scores/uptodate', { outOfDate: -0.7 });
    expect(await newest()).toEqual(
      expect.objectContaining({
        action: 'weights-changed',
        before: { 'scores.outOfDate': -1 },
        after: { 'scores.outOfDate': -0.7 },
      }),
    );
  });

  test('keeps what was deleted, and the name of a deleted author', async () => {
    const other = await server.userOf('all', { is_admin: true });
    const doomed = await other.createHotel('DOOMED');
    await other.delete(`/properties/${doomed.pid}`);
    await admin.delete(`/users/${other.user.pid}`);
    expect(await entries({ search: 'doomed' })).toMatchObject([
      { actor: other.user.email, action: 'property-deleted', before: { code: 'DOOMED' }, after: null },
      { actor: other.user.email, action: 'property-created', before: null, after: { code: 'DOOMED' } },
    ]);
  });

  test('shows that a secret was replaced, and never a secret', async () => {
    await admin.patch('/api/sentinelone/configuration/general', { apiKey: 'a-new-console-token' });
    expect((await newest()).after).toEqual({ apiKey: '********' });
    await admin.patch('/api/sentinelone/configuration/general', { apiKey: '********', category: 'PCs' });
    expect((await newest()).after).toEqual({ category: 'PCs' });

    const { token } = await admin.post('/account/tokens', { name: 'Script' });
    const stored = JSON.stringify(
      await server.services.db.selectFrom('audit_entries').selectAll().execute(),
    ).toLowerCase();
    for (const secret of ['a-new-console-token', vendor.settings.apiKey, token])
      expect(stored).not.toContain(secret.toLowerCase());
  });

  test('has sign-ins, refused ones, sign-outs and exports', async () => {
    const { email } = (await server.userOf('A')).user;
    await nobody.post('/sign/code', { email });
    await nobody.send('POST', '/sign/verify', { email, code: 'wrong' });
    const client = server.clientWith(
      (await nobody.post('/sign/verify', { email, code: server.shownCodes.get(email) })).token,
    );
    await client.post('/audit/exports', { table: 'Leaderboard', rows: 12 });
    await client.post('/sign/out');

    const actions = async (kind) => (await entries({ search: email, kind })).map(({ action }) => action);
    expect(await actions('sign-in')).toEqual(['signed-out', 'signed-in', 'sign-in-refused']);
    expect(await actions('export')).toEqual(['table-exported']);
  });

  test('has nothing of a refused change or a dry run', async () => {
    const last = await newest();
    await admin.send('PUT', `/properties/${hotel.pid}`, { color: 'red' });
    await admin.send('DELETE', '/properties/9999');
    await admin.post('/properties/import?dry_run=true', Buffer.from('code,name,address\nB,B,B\n'));
    expect(await newest()).toEqual(last);
  });

  test('is searched by day, and by the words on the page in either language', async () => {
    clock.advance({ days: 1 });
    await admin.put(`/properties/${hotel.pid}`, { is_visible: false });
    expect(await entries({ from: '2026-06-18' })).toEqual([await newest()]);
    expect(await entries({ to: '2026-06-16' })).toEqual([]);
    for (const search of ['property changed', 'etablissement modifie'])
      expect(await entries({ search })).toHaveLength(2);
  });

  test.each([
    "update audit_entries set actor = 'someone'",
    'delete from audit_entries',
    'truncate audit_entries',
  ])('refuses "%s"', (statement) =>
    expect(sql.raw(statement).execute(server.services.db)).rejects.toThrow('append-only'),
  );
});
