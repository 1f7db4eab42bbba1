import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { setWholeFrom } from '#server/engine/findings/settings.ts';
import { trustedNow } from '#server/platform/database/trusted-time.ts';
import { addGroup } from '#tests/support/ledger/group.ts';
import { dayOf, nameOf } from '#tests/support/ledger/oracle.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer({ env: { POSTURE_FINDINGS_RETENTION_MONTHS: '2' } });
const { admin, clock } = server;
const { hotels, agents, steps, expected } = await addGroup(server);
const [one] = hotels;

const listed = async (query = '') => (await admin.get(`/findings?limit=1000&${query}`)).findings;
const spellsOf = async (name: string) =>
  (await listed('status=all')).filter((spell) => nameOf(spell) === name).toSorted((a, b) => a.pid - b.pid);
const closuresOf = async (name: string) => (await spellsOf(name)).map(({ closed_as }) => closed_as);
const inOrder = (rows: object[]) => rows.map((row) => Object.values(row).join(' | ')).toSorted();
const grades = (spells) => inOrder(spells.map(({ pid, severity, due_on }) => ({ pid, severity, due_on })));
const faults = (spells) =>
  inOrder(spells.map(({ hotel, ...spell }) => [hotel.pid, nameOf(spell), spell.criterion, spell.severity]));

/** Any write gives a row a new place in its table. */
const places = async () =>
  (await sql`select id, ctid::text from findings order by id`.execute(server.services.db)).rows;

test('a sync, an import or a rescoring in which nothing changed writes no row', async () => {
  const before = await places();
  expect(new Set((await listed()).map(({ source }) => source)).size, 'all but the quiet one').toBe(4);
  await steps.importLog(0, 0);
  clock.advance({ hours: 1 });
  await steps.syncEndpoints();
  await steps.syncTraffic();
  await admin.post('/api/threatspikelabs/import?sites=North', Buffer.from('site,category,date'));
  await server.services.scores.update();
  expect(await places()).toEqual(before);
});

test('a threat loses its acknowledgement when it turns urgent again, and once resolved fades as a new spell', async () => {
  await steps.detectThreat(0, 1);
  const { name } = agents[0].threats[0];
  const [{ pid }] = await spellsOf(name);
  await admin.post(`/findings/${pid}/acknowledge`, { note: 'On it' });
  clock.advance({ days: 1 });
  await steps.changeThreat(0, 0);
  expect(await spellsOf(name)).toMatchObject([
    { pid, machine: agents[0].id, severity: 'high', due_on: '2026-06-24', acknowledged: { note: 'On it' } },
  ]);

  clock.advance({ days: 1 });
  await steps.changeThreat(0, 0);
  expect(await spellsOf(name)).toMatchObject([
    { severity: 'urgent', due_on: '2026-06-20', acknowledged: null },
  ]);
  await steps.changeThreat(0, 1);
  expect(await spellsOf(name)).toMatchObject([
    { pid, closed_as: 'fixed' },
    { criterion: 'trojan', severity: 'low', due_on: null, closed_as: null },
  ]);
});

test('an incident that is moved or deleted, or a deleted manual group, is no work done', async () => {
  const incidentNamed = async (name) =>
    (await admin.get('/api/threatspikelabs/incidents')).incidents.find(({ data }) => data === name);
  const elsewhere = (await admin.post('/api/threatspikelabs/sites', { name: 'Annex' })).site;
  const rows = ['moved', 'deleted'].map(
    (name) => `North,${name},large-upload,${clock.now().toISOString()},${name}`,
  );
  await admin.post(
    '/api/threatspikelabs/import',
    Buffer.from(['site,id,category,date,data', ...rows].join('\n')),
  );
  await admin.patch(`/api/threatspikelabs/incidents/${(await incidentNamed('moved')).pid}`, {
    site_pid: elsewhere.pid,
  });
  await admin.delete(`/api/threatspikelabs/incidents/${(await incidentNamed('deleted')).pid}`);
  await steps.importIncident(0, 1);
  const { group } = await admin.post('/api/manual-entries/groups', { name: 'Drills' });
  await admin.patch(`/api/manual-entries/sites/${one.pid}`, { key: 'Drills', value: true });
  await admin.delete(`/api/manual-entries/groups/${group.pid}`);

  expect([await closuresOf('moved'), await closuresOf('deleted'), await closuresOf('Drills')]).toEqual([
    ['unlinked'],
    ['false_positive'],
    ['fixed', 'retired'],
  ]);
});

test('blocked requests are findings only while they have a weight, and can be disputed either way', async () => {
  const weigh = (blocked) => admin.patch('/api/dnsfilter/configuration/scores/requests', { blocked });
  await steps.syncTraffic();
  const behind = `/dashboard/${one.pid}/findings?source=dnsFilter&criterion=blocked`;
  const { findings } = await admin.get(`${behind}&limit=1000`);
  const request = { finding_id: findings[0].id, kind: 'false_positive', reason: 'A test of ours' };
  const { dispute } = await admin.post(`/dashboard/${one.pid}/disputes`, request);
  clock.advance({ hours: 1 });
  await steps.syncTraffic();
  expect(await listed('criterion=blocked')).toEqual([]);

  await weigh(-0.5);
  expect(await listed(`criterion=blocked&hotel=${one.pid}`)).toHaveLength(findings.length);
  await weigh(0);
  expect(await listed('criterion=blocked')).toEqual([]);
  for (const count of [findings.length, 0]) {
    const [{ version }] = (await admin.get('/api/weights/history?limit=1')).changes;
    await admin.post(`/api/weights/history/${version}/rollback`);
    expect(await listed(`criterion=blocked&hotel=${one.pid}`)).toHaveLength(count);
  }
  expect((await admin.patch(`/disputes/${dispute.pid}`, { status: 'upheld' })).dispute.status).toBe('upheld');
});

test('new due days move the dates of open findings only, from today on, and must keep the severities in order', async () => {
  const save = (body) => admin.send('PATCH', '/findings/settings', body);
  const closed = await listed('status=closed');
  const pastDay = await listed('as_of=2026-06-18');
  expect((await save({ medium_days: 10, low_days: 90 })).body).toMatchObject({
    urgent_days: 1,
    medium_days: 10,
  });
  expect(await spellsOf('PC-0 diskNotEncrypted')).toMatchObject([{ due_on: '2026-06-27' }]);
  expect(await spellsOf('North alert')).toMatchObject([{ due_on: '2026-09-15' }]);
  expect(await listed('status=closed')).toEqual(closed);
  expect(await listed('as_of=2026-06-18')).toEqual(pastDay);

  expect((await save({ high_days: 11 })).body.code).toBe('due_days_out_of_order');
  expect((await save({ medium_days: 20, expected: { medium_days: 30 } })).body.code).toBe('edit_conflict');
  expect(await admin.get('/findings/settings')).toMatchObject({
    high_days: 7,
    medium_days: 10,
    low_days: 90,
  });
});

test('botnet traffic leads the fixes while it is urgent, and is no past event', async () => {
  await steps.syncTraffic(0, 1);
  const { urgent, fixes, groups, fading, overall } = await admin.get(`/dashboard/${one.pid}/fixes`);
  const botnet = { criterion: 'botnet', points: 0 };
  expect([fixes[0], groups[0]]).toMatchObject([botnet, botnet]);
  expect(urgent).toContainEqual(fixes[0]);
  expect(fading).not.toContainEqual(expect.objectContaining({ criterion: 'botnet' }));
  // Whatever is among the fixes can be ticked.
  expect(await admin.post(`/dashboard/${one.pid}/forecast`, { ids: [fixes[0].id] })).toMatchObject({
    overall,
  });
});

test('confirming the clock undoes what only seemed to happen, and keeps what did', async () => {
  const [right, before] = [clock.now().toISOString(), await listed()];
  await admin.patch('/findings/settings', { medium_days: 20 });
  clock.advance({ days: 29 });
  await admin.patch('/findings/settings', { medium_days: 10 });
  await steps.syncTraffic();
  await steps.changeMachine(0, 0);
  clock.set(right);
  await admin.post('/clock/confirm');

  expect(grades(await listed())).toEqual(
    grades(before.filter((spell) => nameOf(spell) !== 'PC-0 diskNotEncrypted')),
  );
  expect(await spellsOf('PC-0 diskNotEncrypted')).toMatchObject([{ closed_at: right, closed_as: 'fixed' }]);
  await steps.syncTraffic();
  await steps.syncEndpoints();
});

const ENDPOINT_STEPS = ['syncEndpoints', 'changeMachine', 'detectThreat', 'changeThreat'];

/** The reasons for which each kind of step may close a spell. Any other closes none. */
const MAY_CLOSE_AS = {
  ...Object.fromEntries(
    ENDPOINT_STEPS.map((step) => [step, ['fixed', 'retired', 'false_positive', 'faded']]),
  ),
  syncTraffic: ['faded'],
  importLog: ['faded'],
  importIncident: ['faded', 'false_positive'],
  link: ['unlinked', 'faded'],
  toggle: ['fixed', 'retired', 'unlinked'],
  changeStatus: ['retired'],
  upholdDispute: ['false_positive'],
};

test('after any run of steps the open rows are what the facts give, and as_of gives each earlier day', async () => {
  const choice = fc.noBias(fc.nat(999));
  const step = fc.tuple(
    fc.noBias(fc.constantFrom(...Object.keys(steps), 'wait', 'wait', 'link')),
    choice,
    choice,
  );
  const run = fc.sample(step, { seed: 1, numRuns: 60, examples: [['changeMachine', 1, 0]] });
  const endsOfDays = new Map<string, string[]>();
  const closures = new Set<string>();
  let open = await listed();

  for (const [index, [name, which, how]] of run.entries()) {
    if (name === 'wait') {
      for (let days = 1 + (which % 9); days > 0; days--) {
        endsOfDays.set(dayOf(clock.now()), grades(open));
        clock.advance({ days: 1 });
      }
      await server.services.scores.update();
    } else {
      await steps[name](which, how);
    }

    const [before, all] = [new Set(open.map(({ pid }) => pid)), await listed('status=all')];
    open = all.filter(({ closed_at }) => closed_at === null);
    expect(faults(open), `step ${index}, ${name}`).toEqual(inOrder(expected()));
    for (const { closed_as } of all.filter(({ pid, closed_at }) => closed_at && before.has(pid))) {
      expect(MAY_CLOSE_AS[name] ?? [], `step ${index}, ${name}`).toContain(closed_as);
      closures.add(closed_as);
    }
  }

  for (const [day, spells] of endsOfDays) expect(grades(await listed(`as_of=${day}`)), day).toEqual(spells);
  expect(closures.size, 'the run closes spells for every reason').toBe(5);
});

test('old closed spells expire, and the history is then whole from a later day', async () => {
  const { db } = server.services;
  await setWholeFrom(db, '2026-06-17');
  await trustedNow({ db, clock });
  clock.set('2026-09-10T12:00:00Z');
  const all = await listed('status=all');
  const wholeFrom = async () => (await admin.get('/findings?limit=1')).whole_from;
  await server.runJob('expire-old-events');
  expect(await wholeFrom(), 'a clock that has just leapt is not trusted').toBe('2026-06-17');

  clock.advance({ hours: 13 });
  await server.runJob('expire-old-events');
  clock.advance({ hours: 13 });
  await server.runJob('expire-old-events');
  const left = all.filter(({ closed_at }) => closed_at === null || closed_at >= '2026-07-11');
  expect(left.length).toBeLessThan(all.length);
  expect([await wholeFrom(), await listed('status=all')]).toEqual(['2026-07-11', left]);
});
