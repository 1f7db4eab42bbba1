/** The scoring model's worked examples, from nothing but what vendors send and what an admin enters. */
import { afterAll, expect, test } from 'vitest';
import {
  SIMULATED_MAPPING,
  startThreatSpikeSimulator,
} from '#server/host/simulators/threatspikelabs/simulator.ts';
import { startExampleDns } from '#tests/support/dnsfilter.ts';
import { EXAMPLE_FIREWALL, exampleBLog } from '#tests/support/fortinet.ts';
import { EXAMPLE_SITE, startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const { admin, clock } = await startTestServer();
const hotel = await admin.createHotel('HAR');

const incident = { id: '1', category: 'password-file-detected', occurredAt: clock.now() };
const endpoints = await startExampleA(clock.now);
const dns = await startExampleDns(clock.now());
const incidents = await startThreatSpikeSimulator({ sites: [{ key: 'site-key', incidents: [incident] }] });
afterAll(() => Promise.all([endpoints, dns, incidents].map((vendor) => vendor.stop())));

const configure = (slug: string, settings) => admin.patch(`/api/${slug}/configuration/general`, settings);
const sync = async (slug) => expect(await admin.sync(slug)).toMatchObject({ last_error: null, warnings: [] });

async function scores() {
  const [today] = (await admin.get(`/dashboard/${hotel.pid}`)).metrics;
  return ['awareness', 'compliance', 'experience', 'overall_score'].map((name) =>
    today[`metric_${name}`].toFixed(2),
  );
}

async function switchOnGroup(name, [awareness_score, compliance_score, experience_score], deduct_score) {
  const { group } = await admin.post('/api/manual-entries/groups', { name, description: name });
  const values = { awareness_score, compliance_score, experience_score, deduct_score };
  await admin.patch(`/api/manual-entries/groups/${group.pid}`, values);
  const { sites } = await admin.get('/api/manual-entries/sites');
  await admin.patch(`/api/manual-entries/sites/${sites[0].pid}`, { key: name, value: true });
}

test('A, B and C come out of the running server, each built on the one before', async () => {
  await configure('sentinelone', endpoints.settings);
  await sync('sentinelone');
  await admin.link('sentinelOne', EXAMPLE_SITE, hotel.name);
  expect(await scores()).toEqual(['58.56', '79.41', '80.85', '75.60']);

  await admin.post('/api/fortinet/import', exampleBLog(clock.now()));
  await admin.link('fortinet', EXAMPLE_FIREWALL.name, hotel.name);
  await configure('dnsfilter', dns.settings);
  await sync('dnsfilter');
  await admin.link('dnsFilter', EXAMPLE_SITE, hotel.name);
  await configure('threatspikelabs', { apiUrl: incidents.url, ...SIMULATED_MAPPING });
  await admin.post('/api/threatspikelabs/sites', { name: EXAMPLE_SITE, api_key: 'site-key' });
  await sync('threatspikelabs');
  await admin.link('threatSpikeLabs', EXAMPLE_SITE, hotel.name);
  await switchOnGroup('training', [30, 10, 0], false);
  await switchOnGroup('shared logins', [0, 10, 0], true);
  expect(await scores()).toEqual(['84.70', '81.05', '88.22', '84.05']);

  await admin.post('/quests', {
    title: 'Encrypt every disk',
    description: 'Turn on disk encryption everywhere.',
    api: 'sentinel-one',
    category: 'disk-encryption',
    value: 'disk-not-encrypted',
    score: 3,
    properties: ['all'],
  });
  for (const agent of endpoints.world.agents) agent.isEncrypted = true;
  await sync('sentinelone');
  expect(await scores()).toEqual(['84.70', '84.15', '88.22', '88.36']);
});
