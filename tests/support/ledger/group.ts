// A small group with all five sources, the things that can happen to it, and what its ledger should then hold.
import { afterAll } from 'vitest';
import { runSync } from '#server/engine/sources/sync.ts';
import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { startExampleDns, steadyTraffic } from '../dnsfilter.ts';
import { logFile } from '../fortinet.ts';
import { startExampleA } from '../sentinelone.ts';
import type { TestServer } from '../test-server.ts';
import { dayOf, faultsAt, nameOf } from './oracle.ts';

const SITES = ['North', 'South', 'East'];
const VENDORS = ['sentinelOne', 'dnsFilter', 'fortinet', 'threatSpikeLabs'];
const MANUAL_GROUP = 'Training';
const QUIET_DAY = { requests: 100, blockedByPolicy: 5 };
const BOTNET_DAY = { requests: 100, threats: { Botnet: 2 } };
const INCIDENT_WORDS = { lateralMovement: 'lateral-movement', largeUpload: 'large-upload' };

const nth = <Item>(items: Item[], index: number) => items[index % items.length];

export async function addGroup(server: TestServer) {
  const { admin, clock } = server;
  const [endpoints, dns] = [await startExampleA(clock.now), await startExampleDns(clock.now())];
  afterAll(() => Promise.all([endpoints.stop(), dns.stop()]));

  const agents = Array.from({ length: 12 }, (_, index) => ({
    id: longId(100 + index),
    siteId: longId(index % SITES.length),
    name: `PC-${index}`,
    isEncrypted: index > 2,
    isUpToDate: index < 10,
    isDecommissioned: false,
    risks: index % 4 === 0 ? ['high'] : [],
    threats: [],
  }));
  const networks = SITES.map((name, id) => ({
    id: id + 1,
    name,
    organizationId: 1,
    traffic: steadyTraffic(clock.now(), QUIET_DAY),
  }));
  dns.world.networks = networks;
  await admin.patch('/api/sentinelone/configuration/general', endpoints.settings);
  await admin.patch('/api/dnsfilter/configuration/general', dns.settings);
  await admin.post('/api/manual-entries/groups', { name: MANUAL_GROUP });

  const hotels = [];
  for (const code of ['ONE', 'TWO'])
    hotels.push({ ...(await admin.createHotel(code)), status: 'open', toggle: null });
  /** What the server was last told of each site. */
  const sites = VENDORS.flatMap((source) =>
    SITES.map((name) => ({
      source,
      name,
      hotel: null,
      isGuest: false,
      arrivedAt: null,
      lines: [],
      incidents: [],
    })),
  );
  const sitesOf = (source: string) => sites.filter((site) => site.source === source);
  let upheld = [];
  let serial = 0;

  const faultsOf = (vendor: string, hotel) =>
    faultsAt(
      vendor,
      sitesOf(vendor).filter((site) => site.hotel === hotel && !site.isGuest),
    );

  /** Without the job queue, which would double the time. */
  async function sync(source: string) {
    const { services } = server;
    const connector = services.connectors.find(({ calls }) => calls.source === source);
    await runSync(services, connector, new AbortController().signal);
  }

  const steps = {
    async syncEndpoints() {
      Object.assign(endpoints.world, {
        sites: SITES.map((name, index) => ({ id: longId(index), name })),
        agents,
        applications: agents.flatMap(({ id, risks }) =>
          risks.map((riskLevel) => ({ agentId: id, name: 'Reader', version: '1', riskLevel })),
        ),
        threats: agents.flatMap(({ threats }) => threats),
      });
      await sync('sentinelOne');
      const live = structuredClone(agents.filter(({ isDecommissioned }) => !isDecommissioned));
      for (const [index, site] of sitesOf('sentinelOne').entries())
        Object.assign(site, {
          arrivedAt: clock.now(),
          agents: live.filter(({ siteId }) => siteId === longId(index)),
        });
      // A dispute does not cover a fault of the machine itself that is fixed and comes back.
      const fixed = live.flatMap(({ name, isEncrypted, isUpToDate }) => [
        isEncrypted && `${name} diskNotEncrypted`,
        isUpToDate && `${name} outOfDate`,
      ]);
      upheld = upheld.filter(({ name }) => !fixed.includes(name));
    },

    async changeMachine(which: number, how: number) {
      const agent = nth(agents, which);
      nth(
        [
          () => (agent.isEncrypted = !agent.isEncrypted),
          () => (agent.isUpToDate = !agent.isUpToDate),
          () => (agent.risks = nth([[], ['critical'], ['medium']], Math.floor(how / 4))),
          // Only one a site, since the loss of most closes nothing.
          () => (nth(agents.slice(-SITES.length), which).isDecommissioned = true),
        ],
        how,
      )();
      await steps.syncEndpoints();
    },

    async detectThreat(which: number, how: number) {
      const agent = nth(agents.slice(0, -SITES.length), which);
      const classification = nth(['Ransomware', 'Trojan'], how);
      const times = { detectedAt: clock.now(), updatedAt: clock.now() };
      agent.threats.push({
        id: longId(++serial),
        agentId: agent.id,
        name: `threat-${serial}`,
        classification,
        ...times,
      });
      await steps.syncEndpoints();
    },

    async changeThreat(which: number, how: number) {
      const threat = nth(
        agents.flatMap(({ threats }) => threats),
        which,
      );
      const flag = nth(['isMitigated', 'isResolved', 'isMitigated', 'isResolved', 'isFalsePositive'], how);
      if (threat) Object.assign(threat, { [flag]: !threat[flag], updatedAt: clock.now() });
      await steps.syncEndpoints();
    },

    async failSync(which: number) {
      nth(agents, which).isEncrypted = true;
      endpoints.fail('server-error', { on: '/threats' });
      await sync('sentinelOne');
      endpoints.heal();
    },

    async syncTraffic(which = 0, how = 0) {
      for (const { traffic } of networks) traffic[dayOf(clock.now())] ??= QUIET_DAY;
      if (how % 2) nth(networks, which).traffic[dayOf(clock.now())] = BOTNET_DAY;
      await sync('dnsFilter');
      for (const [index, site] of sitesOf('dnsFilter').entries())
        Object.assign(site, { arrivedAt: clock.now(), traffic: structuredClone(networks[index].traffic) });
    },

    async importLog(which: number, how: number) {
      const site = nth(sitesOf('fortinet'), which);
      const line = { at: clock.now(), level: nth(['alert', 'error', 'warning'] as const, how) };
      const firewall = { name: site.name, serial: `FGT60FTEST00000${SITES.indexOf(site.name)}` };
      await admin.post('/api/fortinet/import', logFile(logLine({ firewall, ...line })));
      site.lines.push(line);
      site.arrivedAt = clock.now();
    },

    async importIncident(which: number, how: number) {
      const site = nth(sitesOf('threatSpikeLabs'), which);
      const [known] = site.incidents.slice(-1);
      if (known && how % 3 === 2) known.isFalse = !known.isFalse;
      else
        site.incidents.push({
          name: `incident-${++serial}`,
          type: nth(Object.keys(INCIDENT_WORDS), how),
          at: clock.now(),
          isFalse: false,
        });
      const rows = site.incidents.map(({ name, type, at, isFalse }) =>
        [site.name, name, INCIDENT_WORDS[type], at.toISOString(), isFalse, name].join(),
      );
      await admin.post(
        '/api/threatspikelabs/import',
        logFile('site,id,category,date,false_positive,data', ...rows),
      );
      site.arrivedAt = clock.now();
    },

    async link(which: number, how: number) {
      const site = nth(sites, which);
      Object.assign(site, { hotel: nth([...hotels, null], how), isGuest: how % 7 === 6 });
      const { pid } = (await admin.get(`/api/sites?type=${site.source}&search=${site.name}`)).sites[0];
      await admin.put(`/api/sites/${pid}`, { link_to: site.hotel?.name ?? null, is_guest: site.isGuest });
    },

    async toggle(which: number, how: number) {
      const hotel = nth(hotels, which);
      hotel.toggle = nth([true, false, null], how);
      await admin.patch(`/api/manual-entries/sites/${hotel.pid}`, { key: MANUAL_GROUP, value: hotel.toggle });
    },

    async changeStatus(which: number) {
      const hotel = nth(hotels, which);
      hotel.status = nth(
        hotel.status === 'sold' ? ['open'] : ['sold', 'closed', 'open'],
        Math.floor(which / 2),
      );
      await admin.put(`/properties/${hotel.pid}`, { status: hotel.status });
    },

    async upholdDispute(which: number) {
      const { findings } = await admin.get('/findings?limit=1000');
      const finding = nth<(typeof findings)[number]>(
        findings.filter((one) => one.can_be_false_positive),
        which,
      );
      if (!finding) return;
      const request = { finding_id: finding.id, kind: 'false_positive', reason: 'Checked' };
      const { dispute } = await admin.post(`/dashboard/${finding.hotel.pid}/disputes`, request);
      await admin.patch(`/disputes/${dispute.pid}`, { status: 'upheld' });
      upheld.push({ pid: dispute.pid, hotel: finding.hotel.pid, name: nameOf(finding) });
    },

    async revokeDispute() {
      const dispute = upheld.shift();
      if (dispute) await admin.patch(`/disputes/${dispute.pid}`, { status: 'revoked' });
    },
  };

  await steps.syncEndpoints();
  await steps.syncTraffic();
  for (const index of SITES.keys()) {
    await steps.importLog(index, index);
    await steps.importIncident(index, index);
  }
  const listed = (await admin.get('/api/sites?limit=100')).sites;
  const hotelOf = (name: string) => nth(hotels, SITES.indexOf(name));
  await admin.patch('/api/sites', {
    sites: listed.map(({ pid, name }) => ({ pid, link_to: hotelOf(name).name })),
  });
  for (const site of sites) site.hotel = hotelOf(site.name);

  function expectedAt(hotel) {
    if (hotel.status === 'sold') return [];
    const hasData = hotel.toggle !== null || sites.some((site) => site.hotel === hotel && !site.isGuest);
    const manual = { name: MANUAL_GROUP, criterion: 'group-1', severity: 'medium' };
    return [
      ...VENDORS.flatMap((vendor) => faultsOf(vendor, hotel)),
      ...(hasData && !hotel.toggle ? [manual] : []),
    ]
      .filter(({ name }) => !upheld.some((dispute) => dispute.hotel === hotel.pid && dispute.name === name))
      .map((fault) => ({ hotel: hotel.pid, ...fault }));
  }

  return { hotels, agents, steps, expected: () => hotels.flatMap(expectedAt) };
}
