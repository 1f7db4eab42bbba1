import { afterAll, expect, test } from 'vitest';
import { png } from '#tests/support/pictures.ts';
import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer({ now: '2026-03-10T12:00:00Z' });
const { admin, clock, services } = server;
const vendor = await startExampleA(clock.now);
afterAll(() => vendor.stop());

async function syncOn(day: string) {
  clock.set(`${day}T12:00:00Z`);
  await admin.sync('sentinelone');
}

async function attest(client, hotel, group) {
  const path = `/dashboard/${hotel.pid}`;
  const { file } = await client.post(`${path}/attestation-files?name=till.png`, png(8, 8));
  const submission = { group_pid: group.pid, file_pids: [file.pid] };
  const { attestation } = await client.post(`${path}/attestations`, submission);
  await admin.patch(`/attestations/${attestation.pid}`, { status: 'approved' });
}

async function acceptRisk(hotel) {
  const { findings } = await admin.get('/findings?criterion=outOfDate');
  const request = {
    finding_id: findings[0].id,
    kind: 'accepted_risk',
    reason: 'Old till',
    expires_on: '2026-06-01',
  };
  const { dispute } = await admin.post(`/dashboard/${hotel.pid}/disputes`, request);
  await admin.patch(`/disputes/${dispute.pid}`, { status: 'upheld' });
  return dispute;
}

// The records begin on 10 March. The source is silent from the 11th, so stale from the 12th to the 17th.
await services.db
  .updateTable('ledger')
  .set({ whole_from: '2026-03-10', machines_whole_from: '2026-03-10' })
  .execute();
const harbour = await addScoredHotel(admin, vendor, 'HAR');
const bare = await admin.createHotel('BAR', { tags: { Region: 'South' } });
const manager = await server.userOf('HAR');
const dispute = await acceptRisk(harbour);
const { group } = await admin.post('/api/manual-entries/groups/from-template', {
  template: 'terminal-inspection',
});
for (const agent of vendor.world.agents.slice(0, 2)) agent.isEncrypted = true;
await syncOn('2026-03-18');
await attest(manager, harbour, group);
await admin.put(`/properties/${bare.pid}`, { status: 'closed' });
vendor.world.agents[0].isUnscanned = true;
await syncOn('2026-03-20');
clock.set('2026-03-21T12:00:00Z');
await services.scores.update();

const DAYS = 'from=2026-03-10&to=2026-03-20';
const evidenceOf = (query = DAYS, client = admin) => client.get(`/evidence?${query}`);
const requirementOf = ({ requirements }, wanted) => requirements.find(({ id }) => id === wanted);
const gapsOf = ({ gaps }) =>
  gaps.map(({ kind, count, hotels }) => [kind, count, hotels.map(({ pid }) => pid)]);
const first = await evidenceOf();

test('a signal has the figures of its period, and gaps that name their hotels', () => {
  const encryption = requirementOf(first, 'encryption');
  expect(encryption).toMatchObject({
    pci: ['3.5.1.2'],
    cis: ['3.6'],
    status: 'gaps',
    support: {
      hotels: 1,
      days: 5,
      of_days: 22,
      at_end: { day: '2026-03-20', shares: [{ criterion: 'diskNotEncrypted', count: 4, of: 40 }] },
      findings: { opened: 6, fixed: 2, median_days_to_fix: 8 },
    },
  });
  expect(gapsOf(encryption)).toEqual([
    ['no_source', 11, [bare.pid]],
    ['stale', 6, [harbour.pid]],
    ['open', 4, [harbour.pid]],
  ]);
  expect(gapsOf(requirementOf(first, 'agents')).slice(-2)).toEqual([
    ['accepted_risk', 1, [harbour.pid]],
    ['self_approved', 1, [harbour.pid]],
  ]);
  for (const id of ['agents', 'applications'])
    expect(gapsOf(requirementOf(first, id))).toContainEqual(['not_scanned', 1, [harbour.pid]]);
});

test('each count of findings is that of the list that it leads to', async () => {
  const filters = { open: 'kind=fault', fading: 'kind=event', overdue: 'overdue=true' };
  for (const { source, category, gaps } of first.requirements.filter((each) => each.category)) {
    for (const [kind, filter] of Object.entries(filters)) {
      const { total } = await admin.get(
        `/findings?as_of=2026-03-20&source=${source}&category=${category}&${filter}`,
      );
      expect(gaps.find((gap) => gap.kind === kind)?.count ?? 0, `${category} ${kind}`).toBe(total);
    }
  }
  expect(gapsOf(requirementOf(first, 'threats'))).toContainEqual(['overdue', 1, [harbour.pid]]);
});

test('a template is supported only on the days that an attestation stood', () => {
  const inspection = requirementOf(first, 'terminal-inspection');
  expect(inspection.support).toMatchObject({ hotels: 1, days: 3, attestations: { approved: 1, files: 1 } });
  expect(gapsOf(inspection)).toEqual([['no_attestation', 19, [bare.pid, harbour.pid]]]);
});

test('no data is no evidence, and days before the records began are not covered', async () => {
  expect(requirementOf(first, 'dns')).toMatchObject({ status: 'no_evidence', support: null });
  expect(gapsOf(requirementOf(first, 'training'))).toEqual([['not_in_use', 11, []]]);
  expect(first.not_covered).toEqual([]);

  const early = await evidenceOf('from=2026-03-01&to=2026-03-10');
  const before = { from: '2026-03-01', to: '2026-03-09' };
  expect(early.not_covered).toEqual(['ledger', 'machines', 'records'].map((by) => ({ by, ...before })));
  expect(early.requirements.map(({ gaps }) => gaps[0])).toEqual(
    Array.from({ length: 12 }, () => ({ kind: 'not_covered', source: null, count: 9, hotels: [] })),
  );
});

test('a tag, a choice and rights each narrow the hotels', async () => {
  const auditor = await server.userOf('HAR', { role: 'auditor' });
  const codesOf = async (query, client?) => (await evidenceOf(query, client)).hotels.map(({ code }) => code);
  expect(await codesOf(`${DAYS}&propertyPids=${bare.pid},${harbour.pid}`)).toEqual(['BAR', 'HAR']);
  expect(await codesOf(`${DAYS}&propertyPids=${harbour.pid}`)).toEqual(['HAR']);
  expect(await codesOf(DAYS, auditor)).toEqual(['HAR']);
  expect((await auditor.send('GET', `/evidence?propertyPids=${bare.pid}`)).status).toBe(403);

  const south = await evidenceOf(`${DAYS}&tag=Region:South`);
  expect(new Set(south.requirements.map(({ status }) => status))).toEqual(new Set(['no_evidence']));
});

test.each([
  ['from=2026-03-01', 'Give both'],
  ['from=2026-03-02&to=2026-03-01', '2026-03-02'],
  ['from=2026-04-01&to=2026-04-30', 'no evidence yet'],
  ['from=2020-01-01&to=2026-03-01', 'at most 1,096 days'],
  ['propertyPids=1,x', 'propertyPids'],
])('%s is refused', async (query, words) => {
  const { status, body } = await admin.send('GET', `/evidence?${query}`);
  expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining(words)]);
});

test('a period that reaches past today is cut there', async () => {
  expect(await evidenceOf('from=2026-03-10&to=2026-12-31')).toMatchObject({
    to: '2026-03-21',
    is_unfinished: true,
  });
  expect(first.is_unfinished).toBe(false);
});

test('nothing that happens later changes a finished period', async () => {
  for (const agent of vendor.world.agents) Object.assign(agent, { isEncrypted: true, isUnscanned: false });
  await syncOn('2026-04-02');
  await admin.patch(`/disputes/${dispute.pid}`, { status: 'revoked', note: 'Replaced' });
  await admin.delete(`/api/manual-entries/groups/${group.pid}`);
  await admin.put(`/properties/${harbour.pid}`, { name: 'Renamed' });
  await admin.put(`/properties/${bare.pid}`, { status: 'sold' });
  await admin.createHotel('NEW');

  expect(await evidenceOf()).toEqual(first);
});

test('last month is the default, and is kept in memory for the group without leaking a hotel', async () => {
  const march = await evidenceOf('');
  expect(march).toMatchObject({ from: '2026-03-01', to: '2026-03-31' });
  expect(gapsOf(requirementOf(march, 'encryption'))).toContainEqual(['stale', 16, [harbour.pid]]);
  expect(requirementOf(await evidenceOf('tag=Region:South'), 'encryption').support).toBeNull();
});

test("a closed hotel's old data is no evidence, though it is never called stale", async () => {
  await admin.put(`/properties/${harbour.pid}`, { status: 'closed' });
  clock.set('2026-04-10T12:00:00Z');
  await services.scores.update();

  const closed = await evidenceOf(`from=2026-04-05&to=2026-04-09&propertyPids=${harbour.pid}`);
  expect(requirementOf(closed, 'encryption')).toMatchObject({ status: 'no_evidence' });
  expect(gapsOf(requirementOf(closed, 'encryption'))).toEqual([['closed', 5, [harbour.pid]]]);
});
