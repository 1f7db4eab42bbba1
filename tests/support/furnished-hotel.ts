import { afterAll } from 'vitest';
import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { EXAMPLE_B_DAY, startExampleDns, steadyTraffic } from './dnsfilter.ts';
import { logFile } from './fortinet.ts';
import { png } from './pictures.ts';
import { startExampleA } from './sentinelone.ts';
import type { TestServer } from './test-server.ts';

/** Enough unencrypted disks for every test that disputes one. */
const AGENTS = 24;

/** Connects every source, and gives the function that adds a hotel with records of every kind. */
export async function furnisher(server: TestServer) {
  const { admin, clock } = server;
  const endpoints = await startExampleA(clock.now);
  const dns = await startExampleDns(clock.now());
  afterAll(() => Promise.all([endpoints.stop(), dns.stop()]));
  Object.assign(endpoints.world, { sites: [], agents: [], applications: [], threats: [] });
  dns.world.networks.length = 0;

  await admin.patch('/api/sentinelone/configuration/general', endpoints.settings);
  await admin.patch('/api/dnsfilter/configuration/general', dns.settings);
  // These two get their data by file. Their syncs are refused by another vendor's simulator.
  const refusing = { apiUrl: dns.url };
  await admin.patch('/api/threatspikelabs/configuration/general', refusing);
  await admin.patch('/api/fortinet/configuration/general', {
    ...refusing,
    authUrl: dns.url,
    apiKeyEmail: 'id',
    apiKeyPassword: 'key',
  });
  await admin.post('/api/manual-entries/groups', { name: 'Training' });
  const { source } = await admin.post('/api/custom/sources', {
    name: 'Courses',
    checks: [{ name: 'Course', kind: 'share', awareness: 10 }],
  });

  let made = 0;

  async function addVendorData(word: string) {
    const base = 1000 * ++made;
    const { world } = endpoints;
    const siteId = longId(base);
    const agents = Array.from({ length: AGENTS }, (_, index) => ({
      id: longId(base + 1 + index),
      siteId,
      name: `${word}-PC-${index}`,
      isEncrypted: false,
      isUpToDate: true,
    }));
    const agentId = agents[0].id;
    const now = clock.now();
    world.sites.push({ id: siteId, name: `${word} site`, licences: 50 });
    world.agents.push(...agents);
    world.applications.push({ agentId, name: `${word} app`, version: '1', riskLevel: 'critical' });
    world.threats.push({
      id: longId(base + 900),
      agentId,
      name: `${word}.exe`,
      classification: 'Trojan',
      detectedAt: now,
      updatedAt: now,
    });
    dns.world.networks.push({
      id: base,
      name: `${word} site`,
      organizationId: 1,
      traffic: steadyTraffic(now, EXAMPLE_B_DAY, 2),
    });

    await admin.sync('sentinelone');
    await admin.sync('dnsfilter');
    const firewall = { serial: `FGT60FTEST00${base}`, name: `${word} site` };
    await admin.post(
      '/api/fortinet/import',
      logFile(...[0, 1, 2].map((kind) => logLine({ firewall, at: now, level: 'alert', kind }))),
    );
  }

  /** Every text of the hotel's, bar its name, holds `word`. */
  return async function furnish(name: string, word: string) {
    const hotel = await admin.createHotel(word.toUpperCase(), { name, address: `1 ${word} Lane` });
    const reportIncident = (type: string) =>
      admin.post(
        '/api/threatspikelabs/import',
        Buffer.from(
          `site,category,date,data\n${word} site,${type},${clock.now().toISOString()},${word} data`,
        ),
      );

    await addVendorData(word);
    await reportIncident('large-upload');
    const site = await admin.link('sentinelOne', `${word} site`, name);
    for (const source of ['dnsFilter', 'fortinet', 'threatSpikeLabs'])
      await admin.link(source, `${word} site`, name);
    await admin.post(
      `/api/custom/sources/${source.pid}/import`,
      Buffer.from(`hotel,check,subject,passed\n${hotel.code},Course,${word} clerk,no`),
    );
    await admin.put(`/properties/${hotel.pid}/thumbnail`, png(4, 4));
    await admin.patch(`/api/manual-entries/sites/${hotel.pid}`, { key: 'Training', value: true });

    // A cap, and with it an alert.
    await server.runJob('raise-alerts');
    await reportIncident('lateral-movement');
    await server.runJob('raise-alerts');

    const newUser = () =>
      server.userOf(hotel.code, { firstname: word, email: `${word}${++made}@example.com` });
    const manager = await newUser();
    const { fixes } = await admin.get(`/dashboard/${hotel.pid}/fixes`);
    const disks = fixes.filter(({ criterion }) => criterion === 'diskNotEncrypted');
    const unassigned = [...disks];
    const disputeRequest = () => ({
      finding_id: disks.pop().id,
      kind: 'false_positive',
      reason: `${word} reason`,
    });
    const questFields = { title: `${word} quest`, description: word, score: 1, properties: [hotel.pid] };

    const taskRequest = () => ({
      propertyPid: hotel.pid,
      finding_ids: [unassigned.pop().id],
      assignee: manager.user.pid,
      note: `${word} note`,
    });

    const startCampaign = async (fields) => (await admin.post('/campaigns', fields)).campaign;
    const campaignOn = (search: string) => ({
      name: `${word} campaign`,
      query: `hotel=${hotel.pid}&search=${search}`,
      due_on: '2026-12-31',
    });
    /** They all take the hotel's one threat, so the last one is cancelled first. */
    async function campaignRequest() {
      const fields = campaignOn(`${word}.exe`);
      const { campaigns } = await admin.get('/campaigns');
      const last = campaigns.find(({ query, status }) => query === fields.query && status === 'open');
      if (last) await admin.post(`/campaigns/${last.pid}/cancel`);
      return fields;
    }

    const photo = { path: `/dashboard/${hotel.pid}/attestation-files?name=${word}.png`, body: png(4, 4) };
    /** Each is for a quest of its own, since only one at a time can wait. */
    const attestationRequest = async () => ({ quest_pid: (await fresh.quest()).pid, note: `${word} note` });
    async function attest(submitter = manager) {
      const { file } = await submitter.post(photo.path, photo.body);
      const request = { ...(await attestationRequest()), file_pids: [file.pid] };
      return (await submitter.post(`/dashboard/${hotel.pid}/attestations`, request)).attestation;
    }

    const fresh = {
      attestation: attest,
      campaign: async () => startCampaign(await campaignRequest()),
      task: async () => (await admin.post('/tasks', taskRequest())).task,
      user: async () => (await newUser()).user,
      quest: async (fields = {}) => (await admin.post('/quests', { ...questFields, ...fields })).quest,
      dispute: async () => (await manager.post(`/dashboard/${hotel.pid}/disputes`, disputeRequest())).dispute,
    };
    await fresh.dispute();
    const quest = await fresh.quest({ is_done: true });
    const task = await fresh.task();
    return {
      hotel,
      site,
      source,
      quest,
      task,
      taskRequest,
      attestation: await attest(),
      attestationRequest,
      photo,
      campaign: await startCampaign(campaignOn(`${word}+app`)),
      campaignRequest,
      user: manager.user,
      word,
      questFields,
      disputeRequest,
      fresh,
    };
  };
}
