/** March at three hotels, with three own sources. Its pack is taken on 1 April. */
import { expect, test } from 'vitest';
import { openPack } from '#tests/support/evidence-pack.ts';
import { defineSource, importRows } from '#tests/support/own-sources.ts';
import { textOf } from '#tests/support/pdf.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const MARCH = { from: '2026-03-01', to: '2026-03-31' };
const NAME = '=School {{count}} $t(common.product)';

const server = await startTestServer({ now: '2026-03-01T12:00:00Z' });
const { admin, clock, services } = server;
await services.db
  .updateTable('ledger')
  .set({ whole_from: MARCH.from, machines_whole_from: MARCH.from })
  .execute();

const on = (day: string) => clock.set(`2026-${day}T12:00:00Z`);
const pathOf = ({ pid }) => `/api/custom/sources/${pid}`;
const takePack = async () => openPack(await admin.post('/evidence/pack', MARCH));
const readEvidence = () => admin.get(`/evidence?from=${MARCH.from}&to=${MARCH.to}`);
const csvsOf = ({ files }) =>
  Object.entries(files).flatMap(([path, bytes]) => (path.endsWith('.csv') ? [[path, String(bytes)]] : []));

const harbour = await admin.createHotel('HAR');
const closed = await admin.createHotel('CLO', { status: 'closed' });
const bare = await admin.createHotel('BAR');
const academy = await defineSource(admin, { template: 'training', stale_after_days: 10 });
const [course, holes] = academy.checks;
const scanner = await defineSource(admin, { name: 'Scanner', template: 'vulnerabilities', checks: [] });
const badges = await defineSource(admin, { name: 'Badges', stale_after_days: 2 });
await admin.patch(pathOf(academy), { checks: [{ pid: course.pid, severity: 'high' }, { pid: holes.pid }] });

// Current to the 10th, and at Harbour again from the 25th.
await importRows(admin, academy, [
  'HAR,Training,ana,no',
  'HAR,Training,bo,no',
  'HAR,Holes,till,,,1,Old',
  'CLO,Training,,5,5',
]);
await importRows(admin, badges, ['HAR,Training,cy,no']);
const { findings } = await admin.get(`/findings?source=${academy.id}&search=till`);
const risk = {
  finding_id: findings[0].id,
  kind: 'accepted_risk',
  reason: 'Ordered',
  expires_on: '2026-06-01',
};
const { dispute } = await admin.post(`/dashboard/${harbour.pid}/disputes`, risk);
await admin.patch(`/disputes/${dispute.pid}`, { status: 'upheld' });

on('03-05');
await admin.delete(pathOf(badges));
on('03-25');
await importRows(admin, academy, ['HAR,Training,ana,yes', 'HAR,Training,bo,no', 'HAR,Holes,till,,,1,Old']);
await admin.patch(pathOf(academy), { name: NAME });
on('04-01');
const pack = await takePack();
const evidence = await readEvidence();

const requirementOf = (wanted) => evidence.requirements.find(({ id }) => id === wanted);
const gapsOf = ({ gaps }) =>
  gaps.map(({ kind, count, hotels }) => [kind, count, hotels.map(({ pid }) => pid)]);

test("a template's source supports its requirements, by its own stale days", () => {
  const training = requirementOf('training-results');
  expect(training).toMatchObject({
    source: academy.id,
    pci: ['12.6.3'],
    cis: ['14.1'],
    status: 'gaps',
    support: {
      hotels: 2,
      days: 27,
      of_days: 93,
      stale_after_days: 10,
      findings: { opened: 3, fixed: 1, median_days_to_fix: 24 },
      at_end: {
        checks: [
          { criterion: course.id, count: 1, of: 2 },
          { criterion: holes.id, count: 1, of: null },
        ],
      },
    },
  });
  expect(gapsOf(training)).toEqual([
    ['no_source', 31, [bare.pid]],
    ['stale', 14, [harbour.pid]],
    ['closed', 21, [closed.pid]],
    ['partly_measured', 10, [closed.pid]],
    ['overdue', 1, [harbour.pid]],
    ['open', 2, [harbour.pid]],
    ['accepted_risk', 1, [harbour.pid]],
    ['self_approved', 1, [harbour.pid]],
  ]);
});

test('one with no data is no evidence, and one with no template supports nothing but has its outages', () => {
  expect(requirementOf('vulnerability-scans')).toMatchObject({ source: scanner.id, status: 'no_evidence' });
  expect(evidence.requirements.filter(({ source }) => source === badges.id)).toEqual([]);
  expect(requirementOf('logs').gaps).toMatchObject([
    { kind: 'no_source' },
    { kind: 'stale', source: academy.id, count: 14 },
    { kind: 'stale', source: badges.id, count: 2 },
  ]);
});

test('the pack has the days of each, even of one that was deleted, and says what their ids stand for', async () => {
  const days = pack.rows('sources.csv').filter((row) => row.hotel_code === 'HAR');
  expect(days.slice(-3)).toMatchObject([
    { source: academy.id, days_current: '17', days_stale: '14', days_without_data: '0' },
    { source: scanner.id, days_current: '0', days_without_data: '31' },
    { source: badges.id, days_current: '2', days_stale: '2', not_measured: badges.checks[1].id },
  ]);
  const before = { source: academy.id, source_name: 'Academy', template: 'training', stale_after_days: '10' };
  expect(pack.rows('own-sources.csv')).toMatchObject([
    { ...before, criterion: course.id, criterion_name: 'Training', first_version: '2', last_version: '5' },
    { ...before, criterion: holes.id, criterion_name: 'Holes' },
    { source_name: `'${NAME}`, criterion: course.id, first_version: '6', last_version: '6' },
    { source_name: `'${NAME}`, criterion: holes.id },
    { source: scanner.id, source_name: 'Scanner', criterion: '', stale_after_days: '' },
    { source: badges.id, template: '', criterion_name: 'Training', last_version: '4' },
    { source: badges.id, criterion_name: 'Holes' },
  ]);

  const index = await textOf(pack.files['index.pdf']);
  expect(index).toContain(`Current ${NAME} data at 2 of 3 hotels`);
  expect(index).toContain('The data is as the group imported it');
  expect(index).toContain(`${badges.id} Badges None`);
});

test('no later import, edit or deletion changes a finished period', async () => {
  await importRows(admin, academy, ['HAR,Training,bo,yes', 'HAR,Holes,till,,,1,Older'], 'as_of=2026-03-28');
  await admin.patch(pathOf(academy), {
    name: 'College',
    stale_after_days: 90,
    api_scoring_weight: 3,
    checks: [{ pid: holes.pid, name: 'Gaps', severity: 'urgent' }],
  });
  await defineSource(admin, { name: 'Drills', template: 'phishing' });
  await admin.delete(pathOf(academy));
  on('04-02');

  expect(csvsOf(await takePack())).toEqual(csvsOf(pack));
  expect(await readEvidence()).toEqual(evidence);
});
