/** Makes every write for real, and looks at what it leaves in the audit log. */
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { stateOf } from '#tests/support/database-state.ts';
import { logFile } from '#tests/support/fortinet.ts';
import { furnisher } from '#tests/support/furnished-hotel.ts';
import { startTestServer } from '#tests/support/test-server.ts';
import { everyCall, isWrite, waitForJobs } from './every-call.ts';

const server = await startTestServer();
const { admin, clock } = server;
const { db } = server.services;
const records = await (await furnisher(server))('Homestead', 'Ours');
const { user: actor } = await server.userOf('all', { role: 'admin' });

const entriesBy = (userId: number) =>
  db.selectFrom('audit_entries').selectAll().where('actor_id', '=', userId).orderBy('id').execute();

/** As on a full disk, but for the audit log alone. */
async function whileLogRefuses(work) {
  const shownErrors = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => shownErrors.mockRestore());
  await sql`alter table audit_entries add constraint full_disk check (false) not valid`.execute(db);
  try {
    return await work();
  } finally {
    await sql`alter table audit_entries drop constraint full_disk`.execute(db);
  }
}

describe.each(everyCall(server).filter(isWrite))('$name', ({ name, isAboutHotel, prepare }) => {
  test('changes nothing without its entry, and otherwise leaves exactly one', async () => {
    const client = await server.clientFor(actor.pid);
    await client.get('/users/me');
    const send = await prepare(records, client);
    const [state, earlier] = [await stateOf(db), await entriesBy(actor.pid)];

    expect((await whileLogRefuses(send)).status).toBe(500);
    await waitForJobs(server);
    expect(await stateOf(db)).toEqual(state);

    // Only an import has a dry run. Any other call ignores the parameter.
    expect((await send(`?dry_run=${!name.endsWith('/import')}`)).status).toBe(200);
    await waitForJobs(server);
    expect((await entriesBy(actor.pid)).slice(earlier.length)).toMatchObject([
      { actor: actor.email, ...(isAboutHotel && { property_ids: [records.hotel.pid] }) },
    ]);
  });
});

test('a sign-in that cannot be logged opens no session', async () => {
  const { email } = actor;
  await server.nobody.post('/sign/code', { email });
  const { tokens } = await stateOf(db);
  const code = server.shownCodes.get(email);
  expect(
    (await whileLogRefuses(() => server.nobody.send('POST', '/sign/verify', { email, code }))).status,
  ).toBe(500);
  expect((await stateOf(db)).tokens).toBe(tokens);
});

test('a log file too long for one transaction has an entry before its first line is stored', async () => {
  const firewall = { serial: 'FGT60FTEST009999', name: 'Long' };
  const file = logFile(
    ...Array.from({ length: 1500 }, (_, kind) =>
      logLine({ firewall, at: clock.now(), level: 'alert', kind }),
    ),
  );
  const upload = () => admin.send('POST', '/api/fortinet/import', file);
  const state = await stateOf(db);
  expect((await whileLogRefuses(upload)).status).toBe(500);
  expect(await stateOf(db)).toEqual(state);

  await upload();
  expect((await admin.get('/audit?limit=2')).entries).toMatchObject([
    { action: 'firewall-logs-imported', after: { imported: 1500 } },
    { action: 'firewall-log-import-begun', after: { lines: 1500 } },
  ]);
});

test.each([
  [`/properties/${records.hotel.pid}`, 'address', 'name'],
  [`/users/${records.user.pid}`, 'firstname', 'lastname'],
])('of two admins who edit %s at once, each is logged with their own change', async (path, ...fields) => {
  const editors = await Promise.all(fields.map(() => server.userOf('all', { role: 'admin' })));
  const rounds = [1, 2, 3, 4, 5];
  await Promise.all(
    editors.map(async (editor, index) => {
      for (const round of rounds) await editor.put(path, { [fields[index]]: `Round ${round}` });
    }),
  );
  for (const [index, { user }] of editors.entries()) {
    expect((await entriesBy(user.pid)).map(({ after }) => after)).toEqual(
      rounds.map((round) => ({ [fields[index]]: `Round ${round}` })),
    );
  }
});
