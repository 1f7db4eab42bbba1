// Five weeks in the life of a small group, told through the API.
import { createHash } from 'node:crypto';
import { browse } from '#tests/support/identity-provider.ts';
import { reportIncident } from '#tests/support/incidents.ts';
import { png } from '#tests/support/pictures.ts';
import { connectVendors } from './vendors.ts';

export const STORY_BEGINS = '2026-04-26T12:00:00Z';

async function addPeople(server) {
  const { admin } = server;
  const manager = await server.userOf('HAR,OTT', { email: 'manager@example.com', firstname: 'Morgan' });
  await manager.patch('/users/me', { language: 'fr' });
  const limitedAdmin = await server.userOf('BEL', { email: 'limited@example.com', is_admin: true });
  const disabled = await server.userOf('all', { email: 'disabled@example.com' });
  const deleted = await server.userOf('BEL', { email: 'deleted@example.com' });
  for (const client of [admin, manager, disabled])
    await client.patch('/account/subscription', { alerts: true, monthly_report: true });

  const tokenOf = async (client, fields = {}) =>
    (await client.post('/account/tokens', { name: 'Script', ...fields })).token;
  const tokens = {
    admin: await tokenOf(admin),
    readOnly: await tokenOf(admin, { name: 'Wallboard', read_only: true }),
    manager: await tokenOf(manager),
    managerSession: manager.token,
    limitedAdmin: await tokenOf(limitedAdmin),
    disabled: await tokenOf(disabled),
    deleted: await tokenOf(deleted),
  };
  await admin.put(`/users/${disabled.user.pid}`, { is_active: false });
  await admin.delete(`/users/${deleted.user.pid}`);
  return { manager, limitedAdmin, tokens, lastUser: deleted.user };
}

async function signOn({ nobody }, provider, { email }) {
  const verifier = 'the-verifier-that-only-the-app-knows-0123456789';
  const challenge = createHash('sha256').update(verifier).digest('base64url');
  provider.next = { sub: 'subject-of-the-manager', email, email_verified: true };
  const { link } = await browse((await nobody.post('/sign/sso', { state: 'state', challenge })).url);
  await nobody.post('/sign/sso/exchange', { code: new URL(link).searchParams.get('sso'), verifier });
}

async function addManualEntries(admin, [harbour, belle]) {
  const groups = '/api/manual-entries/groups';
  await admin.post(groups, { name: 'Staff training', awareness_score: 30, compliance_score: 10 });
  await admin.post(groups, { name: 'Shared logins', compliance_score: 10, deduct_score: true });
  await admin.patch(`/api/manual-entries/sites/${harbour.pid}`, { key: 'Staff training', value: true });
  await admin.patch(`/api/manual-entries/sites/${harbour.pid}`, { key: 'Shared logins', value: true });
  await admin.patch(`/api/manual-entries/sites/${belle.pid}`, { key: 'Staff training', value: false });
}

async function addQuests(admin, [harbour, belle, otter]) {
  const add = async (title, fields) =>
    (await admin.post('/quests', { title, description: `${title}, please.`, score: 2, ...fields })).quest;
  const mark = (quest, is_done, hotel) =>
    admin.put(`/quests/${quest.pid}/status`, { is_done, propertyPid: hotel?.pid });

  await add('Encrypt every disk', {
    api: 'sentinel-one',
    category: 'disk-encryption',
    value: 'disk-not-encrypted',
    properties: ['all'],
  });
  await mark(await add('Hold a phishing drill', { properties: [harbour.pid, otter.pid] }), true);
  const reopened = await add('Test a restore', { properties: ['all'] });
  await mark(reopened, true);
  await mark(reopened, false, harbour);
  await add('Lock the server room', { properties: [belle.pid] });
  const deleted = await add('Made by mistake', { properties: ['all'] });
  await admin.delete(`/quests/${deleted.pid}`);
  return deleted;
}

async function addDisputes(admin, manager, hotel) {
  const { findings } = await manager.get(
    `/dashboard/${hotel.pid}/findings?source=sentinelOne&criterion=diskNotEncrypted`,
  );
  async function ask(expires_on: string | null, ...decisions: string[]) {
    const { dispute } = await manager.post(`/dashboard/${hotel.pid}/disputes`, {
      finding_id: findings.pop().id,
      kind: expires_on ? 'accepted_risk' : 'false_positive',
      reason: 'Its drive encrypts itself.',
      expires_on,
    });
    for (const status of decisions)
      await admin.patch(`/disputes/${dispute.pid}`, { status, note: `It is ${status}.` });
    return dispute;
  }
  await ask(null, 'upheld');
  await ask(null, 'rejected');
  await ask(null, 'upheld', 'revoked');
  await ask('2026-05-20', 'upheld');
  await ask('2026-09-01', 'upheld');
  return ask(null);
}

/** It ends on 2 June, with alerts and May's reports waiting for a mail server that is down. */
export async function liveStory(server, smtp, provider) {
  const { admin, clock } = server;
  const { hotels, settings, agents, hearFromAll } = await connectVendors(server);
  const [harbour, belle, otter] = hotels;
  /** Day by day, since a hotel with a stale source wins no medal. */
  async function goTo(day: string) {
    while (clock.now() < new Date(day)) {
      clock.advance({ days: 1 });
      await hearFromAll();
      for (const job of ['write-daily-records', 'raise-alerts', 'mail-monthly-reports'])
        await server.runJob(job);
    }
  }

  const closed = await admin.createHotel('OLD');
  await admin.delete(`/properties/${closed.pid}`);
  await admin.put(`/properties/${harbour.pid}/thumbnail`, png(8, 8));
  await admin.patch('/api/sentinelone/configuration/text', { textConfig: 'Please restart when asked.' });
  await admin.patch('/alerts/settings', { drop_points: 5 });
  const { manager, limitedAdmin, tokens, lastUser } = await addPeople(server);
  await signOn(server, provider, manager.user);
  await addManualEntries(admin, hotels);

  await goTo('2026-04-28');
  await admin.patch('/api/sentinelone/core/configuration', { api_scoring_weight: 45 });
  await goTo('2026-05-06');
  const lastQuest = await addQuests(admin, hotels);
  const lastDispute = await addDisputes(admin, manager, harbour);
  await reportIncident(admin, belle, 'malware-download', { at: clock.now() });
  await goTo('2026-05-14');
  await admin.patch('/api/threatspikelabs/configuration/scores', { portScanDetected: -0.5 });
  await limitedAdmin.put(`/properties/${belle.pid}`, { address: '2 rue de l’Exemple' });
  await manager.post('/audit/exports', { table: 'Disputes', rows: 6 });
  agents[6].isUpToDate = true;
  await goTo('2026-05-30');

  smtp.state.isDown = true;
  await reportIncident(admin, otter, 'lateral-movement', { at: clock.now() });
  await goTo('2026-05-31');
  await reportIncident(admin, belle, 'ransomware-threat-actor-detected', { at: clock.now() });
  await goTo('2026-06-02');

  const lastIds = { hotel: closed.pid, user: lastUser.pid, quest: lastQuest.pid, dispute: lastDispute.pid };
  return { tokens, settings, lastIds };
}
