import { onTestFinished } from 'vitest';
import { startFortiCloud } from '#server/host/simulators/fortinet/cloud.ts';
import {
  SIMULATED_MAPPING,
  startThreatSpikeSimulator,
} from '#server/host/simulators/threatspikelabs/simulator.ts';
import { startExampleDns, steadyTraffic, EXAMPLE_B_DAY } from '#tests/support/dnsfilter.ts';
import { EXAMPLE_FIREWALL, exampleBLog } from '#tests/support/fortinet.ts';
import { addCleanHotel, hearFrom } from '#tests/support/incidents.ts';
import { EXAMPLE_SITE, startExampleA } from '#tests/support/sentinelone.ts';

export const SITE_KEY = 'simulated-site-key';

const FIREWALLS = [EXAMPLE_FIREWALL, { serial: 'FGT60FTEST000002', name: 'FW-Belle' }];

/** Adds four hotels. Every vendor scores the first two, and ThreatSpike alone the others. */
export async function connectVendors({ admin, clock }) {
  const harbour = await admin.createHotel('HAR', { name: EXAMPLE_SITE });
  const others = [
    await addCleanHotel(admin, 'BEL', { name: 'Hôtel Belle-Étoile' }),
    await addCleanHotel(admin, 'OTT', { name: "Otter's Rest" }),
    await addCleanHotel(admin, 'HID', { name: 'Hidden Lodge', is_visible: false }),
  ];

  const sentinelOne = await startExampleA(clock.now);
  for (const [index, name] of ['Belle', 'Belle guests', "Otter's Rest annex"].entries()) {
    const siteId = `70${index}`;
    sentinelOne.world.sites.push({ id: siteId, name, licences: 5 });
    sentinelOne.world.agents.push({
      id: `80${index}`,
      siteId,
      name: `DESK-${index}`,
      isEncrypted: index === 0,
      isUpToDate: true,
    });
  }
  const dnsFilter = await startExampleDns(clock.now());
  dnsFilter.world.networks.push({ id: 12, name: 'Belle', organizationId: 1, traffic: {} });
  const fortinet = await startFortiCloud(
    {
      apiUser: 'api-user',
      password: 'simulated-fortinet-password',
      firewalls: FIREWALLS.map((firewall) => ({ ...firewall, isOnline: true })),
    },
    clock.now,
  );
  const incidents = [{ id: 'T-1', category: 'phishing-attack-detected', occurredAt: clock.now() }];
  const threatSpike = await startThreatSpikeSimulator({ sites: [{ key: SITE_KEY, incidents }] });
  for (const vendor of [sentinelOne, dnsFilter, fortinet, threatSpike]) onTestFinished(() => vendor.stop());

  const settings = {
    sentinelone: sentinelOne.settings,
    dnsfilter: dnsFilter.loginSettings,
    fortinet: fortinet.settings,
    threatspikelabs: { apiUrl: threatSpike.url, ...SIMULATED_MAPPING },
  };
  for (const [slug, body] of Object.entries(settings))
    await admin.patch(`/api/${slug}/configuration/general`, body);
  await admin.post('/api/threatspikelabs/sites', { name: 'Harbour', api_key: SITE_KEY });

  async function hearFromAll() {
    for (const network of dnsFilter.world.networks)
      network.traffic = steadyTraffic(clock.now(), EXAMPLE_B_DAY);
    for (const firewall of FIREWALLS)
      await admin.post('/api/fortinet/import', exampleBLog(clock.now(), firewall));
    await hearFrom(admin, others);
    for (const slug of Object.keys(settings)) {
      const { last_error } = await admin.sync(slug);
      if (last_error) throw new Error(`${slug}: ${last_error}`);
    }
  }

  await hearFromAll();
  await admin.link('sentinelOne', EXAMPLE_SITE, harbour.name);
  await admin.link('dnsFilter', EXAMPLE_SITE, harbour.name);
  await admin.link('fortinet', EXAMPLE_FIREWALL.name, harbour.name);
  await admin.link('threatSpikeLabs', 'Harbour', harbour.name);
  await admin.link('sentinelOne', 'Belle', others[0].name);
  await admin.link('dnsFilter', 'Belle', others[0].name);
  await admin.link('fortinet', 'FW-Belle', others[0].name);
  const guests = await admin.link('sentinelOne', 'Belle guests', others[0].name);
  await admin.put(`/api/sites/${guests.pid}`, { is_guest: true });

  return { hotels: [harbour, ...others], settings, agents: sentinelOne.world.agents, hearFromAll };
}
