import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { sql } from 'kysely';
import { afterAll, expect, test } from 'vitest';
import { LARGEST_FILE_BYTES } from '#contract/calls/attestations.ts';
import * as history from '#server/features/attestations/history.ts';
import { sweepUploads } from '#server/features/attestations/uploads.ts';
import { queueReminders } from '#server/outputs/attestation-mail/reminders.ts';
import { startMailServer } from '#tests/support/mail-server.ts';
import { png } from '#tests/support/pictures.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const SITE = 'https://posture.example.com';
const GROUPS = '/api/manual-entries/groups';
const smtp = await startMailServer();
const server = await startTestServer({
  now: '2026-06-01T12:00:00Z',
  env: { POSTURE_SMTP_URL: smtp.url, POSTURE_PUBLIC_URL: SITE, POSTURE_MAIL_FROM: 'posture@example.com' },
});
afterAll(() => smtp.stop());
const { admin, clock, services } = server;

const harbour = await admin.createHotel('HAR', { name: 'Harbour' });
const willow = await admin.createHotel('WIL', { name: 'Willow' });
const person = (firstname, hotels, role) =>
  server.userOf(hotels, { role, firstname, email: `${firstname.toLowerCase()}@example.com` });
const marie = await person('Marie', 'HAR', 'manager');
const rita = await person('Rita', 'HAR', 'regional_admin');

const addGroup = async (fields) => (await admin.post(GROUPS, fields)).group;
const tick = (hotel, { name }, value = true) =>
  admin.send('PATCH', `/api/manual-entries/sites/${hotel.pid}`, { key: name, value });
const plain = await addGroup({ name: 'Plain' });
const terminals = await addGroup({ name: 'Terminals', validity_days: 15, asks_evidence: true });
for (const hotel of [harbour, willow]) await tick(hotel, plain);

const goTo = (day) => clock.set(`2026-${day}T12:00:00Z`);
const near = (points) => expect.closeTo(points, 9);
const codeOf = async (answer) => (await answer).body.code;
const upload = (bytes, name = 'photo.png', client = marie, hotel = harbour) =>
  client.send('POST', `/dashboard/${hotel.pid}/attestation-files?name=${encodeURIComponent(name)}`, bytes);
const send = (fields, client = marie, hotel = harbour) =>
  client.send('POST', `/dashboard/${hotel.pid}/attestations`, fields);
async function attest(group = terminals, client = marie, hotel = harbour) {
  const { file } = (await upload(png(2, 2), 'photo.png', client, hotel)).body;
  return (await send({ group_pid: group.pid, file_pids: [file.pid] }, client, hotel)).body.attestation;
}
const decide = ({ pid }, status, reason?, client = rita) =>
  client.send('PATCH', `/attestations/${pid}`, { status, reason });
const statusOf = async ({ pid }) => (await admin.get(`/attestations/${pid}`)).attestation.status;
const dutyOf = async (group = terminals, hotel = harbour) =>
  (await admin.get(`/attestations/duties?propertyPid=${hotel.pid}&group_pid=${group.pid}`)).duties[0];
const explanation = (query = '') => admin.get(`/dashboard/${harbour.pid}/explanation?${query}`);
const warningsOf = async (client) =>
  (await client.get('/attention')).warnings.map(({ problem }) => problem.message);
const setApplicability = (group, is_applicable, reason?) =>
  rita.send('PUT', `/api/manual-entries/sites/${harbour.pid}/applicability`, {
    group_pid: group.pid,
    is_applicable,
    reason,
  });

async function mails() {
  await queueReminders(services);
  for (const handler of ['send-attestation-decisions', 'send-attestation-reminders'])
    await services.events.flush(handler, { skipBackoff: true });
  return smtp.received
    .splice(0)
    .map(({ recipients, subject, text }) => ({ to: recipients[0], subject, text }));
}

// Three chunks, the last of them short.
const scan = Buffer.concat([Buffer.from('%PDF-1.7\n'), randomBytes(600_000), Buffer.from('%%EOF')]);
let scanFile;

test('a template makes a group in the admin’s language, and a deducting group takes no terms', async () => {
  await admin.patch('/users/me', { language: 'fr' });
  const { group } = await admin.post(`${GROUPS}/from-template`, { template: 'access-review' });
  await admin.patch('/users/me', { language: 'en' });
  expect(group).toMatchObject({ name: 'Revue des accès', validity_days: 180, asks_evidence: true });
  const again = admin.send('POST', `${GROUPS}/from-template`, { template: 'access-review' });
  expect(await codeOf(again)).toBe('template_in_use');
  const deducting = admin.send('PATCH', `${GROUPS}/${group.pid}`, { deduct_score: true });
  expect(await codeOf(deducting)).toBe('deducting_group_has_terms');
  await admin.delete(`${GROUPS}/${group.pid}`);
});

test('only an approved attestation with a file switches on a group that asks for evidence', async () => {
  expect(await codeOf(tick(harbour, terminals))).toBe('group_asks_evidence');
  expect(await codeOf(send({ group_pid: terminals.pid }))).toBe('attestation_needs_evidence');
  expect(await codeOf(send({ group_pid: plain.pid }))).toBe('group_takes_no_attestation');

  scanFile = (await upload(scan, 'Relevé.jpg')).body.file;
  const fields = { group_pid: terminals.pid, note: 'All four', file_pids: [scanFile.pid] };
  expect(await codeOf(send(fields, rita))).toBe('upload_gone');
  const { attestation } = (await send(fields)).body;
  expect(await codeOf(send(fields))).toBe('attestation_already_waiting');
  expect(await warningsOf(rita)).toEqual(['1 attestation waits for your decision.']);
  expect((await explanation()).score).toBeCloseTo(50);

  goTo('06-03');
  const answers = await Promise.all(
    [rita, admin].map((client) => decide(attestation, 'approved', '', client)),
  );
  expect(answers.flatMap(({ body }) => body.code ?? [])).toEqual(['attestation_not_waiting']);
  expect(await dutyOf()).toMatchObject({
    state: 'valid',
    valid_until: '2026-06-15',
    latest: { note: 'All four' },
  });
  expect((await explanation()).score).toBeCloseTo(100);
  expect(await mails()).toMatchObject([
    { to: 'marie@example.com', subject: '“Terminals” was approved for Harbour' },
  ]);
});

test('a file comes back as it was sent, as an audited download', async () => {
  const sha256 = createHash('sha256').update(scan).digest('hex');
  expect(scanFile).toMatchObject({
    name: 'Relevé.pdf',
    media_type: 'application/pdf',
    size: scan.length,
    sha256,
  });
  const { headers, body } = await rita.send('GET', `/attestation-files/${scanFile.pid}/download`);
  expect(headers.get('content-disposition')).toMatch(/^attachment; .*Relev%C3%A9\.pdf$/);
  expect(scan.equals(body)).toBe(true);
  expect((await admin.get('/audit?limit=1')).entries).toMatchObject([{ kind: 'export', after: { sha256 } }]);
});

test('a file that is too large is refused before it is sent', async () => {
  const headers = {
    'x-api-key': marie.token,
    'content-type': 'image/png',
    'content-length': LARGEST_FILE_BYTES + 1,
  };
  const sending = request(`${server.url}/v1/dashboard/${harbour.pid}/attestation-files?name=a`, {
    method: 'POST',
    headers,
  });
  sending.flushHeaders();
  const [answer] = await once(sending, 'response');
  sending.destroy();
  expect(answer.statusCode).toBe(413);
});

test('uploads that are never submitted are private, capped, displaced and swept', async () => {
  const countLoose = async () =>
    (
      await services.db
        .selectFrom('attestation_files')
        .select('id')
        .where('attestation_id', 'is', null)
        .execute()
    ).length;
  await sweepUploads(services);
  const answers = await Promise.all(Array.from({ length: 21 }, () => upload(png(1, 1))));
  expect(answers.flatMap(({ body }) => body.code ?? [])).toEqual(['too_many_uploads']);
  const { pid } = answers.find(({ status }) => status === 200).body.file;
  expect((await rita.send('GET', `/attestation-files/${pid}/download`)).status).toBe(404);

  clock.advance({ hours: 2 });
  expect((await upload(png(1, 1))).status).toBe(200);
  await sweepUploads(services);
  expect(await countLoose()).toBe(20);
  clock.advance({ hours: 23 });
  await sweepUploads(services);
  expect(await countLoose()).toBe(1);
});

test('there is one reminder before the end, and a rejected renewal leaves the standing one in force', async () => {
  goTo('06-10');
  expect(await mails()).toEqual([]);
  goTo('06-11');
  const [reminder, ...others] = await mails();
  expect([reminder.to, reminder.subject, others]).toEqual([
    'marie@example.com',
    '“Terminals” expires soon at Harbour',
    [],
  ]);
  expect(reminder.text).toContain(`${SITE}/work?view=attestations&hotel=${harbour.pid}`);
  expect(await warningsOf(marie)).toEqual(['1 attestation expires soon.']);

  const renewal = await attest();
  expect(await dutyOf()).toMatchObject({ state: 'waiting', is_in_force: true, may_submit: false });
  expect(await codeOf(decide(renewal, 'rejected'))).toBe('rejection_needs_reason');
  await decide(renewal, 'rejected', 'Blurred');
  expect(await dutyOf()).toMatchObject({
    state: 'expiring',
    is_in_force: true,
    latest: { reason: 'Blurred' },
  });
  expect(await mails()).toMatchObject([
    { text: expect.stringContaining('Rita User rejected your attestation:\n> Blurred') },
  ]);
});

test('it expires on its day though no server ran, in the score, the ledger and the forecast', async () => {
  goTo('06-19');
  await services.scores.update();
  expect(await explanation('from=2026-06-15&to=2026-06-16')).toMatchObject({
    from: { score: near(100) },
    changes: [{ kind: 'expired', name: 'Terminals', points: near(-50) }],
  });
  const openOn = async (day) =>
    (await admin.get(`/findings?hotel=${harbour.pid}&as_of=2026-${day}`)).findings;
  expect(await openOn('06-15')).toEqual([]);
  const [finding] = await openOn('06-16');
  expect(await marie.post(`/dashboard/${harbour.pid}/forecast`, { ids: [finding.id] })).toMatchObject({
    overall: near(100),
  });
  expect((await admin.get('/api/manual-entries/sites')).sites[0]).toMatchObject({
    sites_json: { Terminals: false },
    valid_until: { Terminals: '2026-06-15' },
  });
  expect(await warningsOf(marie)).toEqual(['1 attestation has expired, and no longer counts.']);
  expect(await mails()).toMatchObject([{ subject: '“Terminals” has expired at Harbour' }]);
  expect(await mails()).toEqual([]);

  const request = { propertyPid: harbour.pid, finding_ids: [finding.id], assignee: marie.user.pid };
  const { task } = await admin.post('/tasks', request);
  await decide(await attest(), 'approved');
  expect((await admin.get(`/tasks/${task.pid}`)).task).toMatchObject({
    status: 'done',
    done_points: near(50),
  });
});

test('a group that is not applicable takes nothing, and its spells are kept', async () => {
  const waiting = await attest();
  expect(await codeOf(setApplicability(terminals, false))).toBe('exemption_needs_reason');
  await setApplicability(terminals, false, 'No terminals');
  expect(await statusOf(waiting)).toBe('lapsed');
  expect(await dutyOf()).toMatchObject({ state: 'not_applicable', not_applicable: { by: 'Rita User' } });
  expect(await codeOf(send({ group_pid: terminals.pid }))).toBe('attestation_not_applicable');

  goTo('06-21');
  await setApplicability(terminals, true);
  expect((await explanation()).score).toBeCloseTo(100);
  expect((await marie.get('/api/manual-entries/not-applicable')).exemptions).toMatchObject([
    { name: 'Terminals', reason: 'No terminals', ended_at: '2026-06-21T12:00:00.000Z' },
  ]);
});

test('nobody decides their own, bar an admin who is alone', async () => {
  const own = await attest(terminals, admin);
  expect(await codeOf(decide(own, 'approved', '', admin))).toBe('own_attestation');
  expect(await codeOf(marie.send('POST', `/attestations/${own.pid}/withdraw`))).toBe('not_your_attestation');
  expect((await admin.post(`/attestations/${own.pid}/withdraw`)).attestation.status).toBe('withdrawn');

  const alone = await attest(terminals, admin, willow);
  expect((await decide(alone, 'approved', '', admin)).body.attestation.is_self_approved).toBe(true);
});

test('approval does a quest with no criterion', async () => {
  const fields = { title: 'Lock the rack', description: 'Text', score: 2, properties: [harbour.pid] };
  const { quest } = await admin.post('/quests', fields);
  expect(await codeOf(send({ quest_pid: quest.pid }, admin, willow))).toBe('quest_takes_no_attestation');
  const { attestation } = (await send({ quest_pid: quest.pid })).body;
  await decide(attestation, 'approved');
  expect((await explanation()).bonus).toBe(2);
  expect(await codeOf(send({ quest_pid: quest.pid }))).toBe('quest_already_done');

  await admin.delete(`/quests/${quest.pid}`);
  const { attestations } = await marie.get('/attestations?search=rack');
  expect(attestations).toMatchObject([{ name: 'Lock the rack', status: 'approved', valid_until: null }]);
});

test('a new validity leaves old ticks a notice, and reminders are gathered', async () => {
  await mails();
  await admin.patch(`${GROUPS}/${plain.pid}`, { validity_days: 20 });
  expect(await dutyOf(plain)).toMatchObject({ state: 'valid', valid_until: '2026-07-05' });

  goTo('07-01');
  const { duties, total, counts } = await admin.get('/attestations/duties?state=to_do&limit=1&offset=1');
  expect([duties.length, total, counts.expiring]).toEqual([1, 4, 4]);
  // Willow has no manager.
  expect((await mails()).map(({ to, subject }) => `${to}: ${subject}`).toSorted()).toEqual([
    'admin@example.com: 2 attestations expire soon',
    'marie@example.com: 2 attestations expire soon',
  ]);
});

test('a clock that ran ahead leaves no end in the future, and ends nothing', async () => {
  goTo('07-06');
  const early = await attest();
  await decide(early, 'approved');
  expect((await dutyOf(plain)).state).toBe('expired');

  goTo('07-01');
  await admin.post('/clock/confirm');
  expect((await dutyOf(plain)).state).toBe('expiring');
  expect(await dutyOf()).toMatchObject({
    valid_until: '2026-07-15',
    latest: { pid: early.pid, valid_until: '2026-07-15' },
  });
  expect((await explanation()).score).toBeCloseTo(100);
});

async function readJune() {
  const scope = { first: '2026-06-01', last: '2026-06-30', hotels: [harbour.pid] };
  const { readPastAttestations, readPastTicks, readPastExemptions, readGroupsAtHotels } = history;
  const reads = [readPastAttestations, readPastTicks, readPastExemptions, readGroupsAtHotels];
  return Promise.all(reads.map((read) => read(services, scope)));
}

test('a finished period stays as it was, through later changes', async () => {
  const june = await readJune();
  expect(june[3][1].stretches.map(({ first, state }) => `${first.slice(5)} ${state}`)).toEqual([
    '06-01 missing',
    '06-03 attested',
    '06-16 expired',
    '06-19 not_applicable',
    '06-21 attested',
  ]);
  const scope = { first: '2026-06-01', last: '2026-06-02', hotels: 'all' };
  expect(await history.readPastAttestations(services, scope)).toMatchObject([
    { status: 'waiting', decidedBy: null, validUntil: null },
  ]);

  await admin.patch(`${GROUPS}/${plain.pid}`, { name: 'Renamed', validity_days: null });
  const waiting = await attest();
  await admin.delete(`${GROUPS}/${terminals.pid}`);
  await admin.delete(`/users/${marie.user.pid}`);
  expect(await statusOf(waiting)).toBe('lapsed');
  expect(await readJune()).toEqual(june);
});

test('a stored file that no longer matches its hash fails its download', async () => {
  const downloadOf = ({ pid }) => admin.send('GET', `/attestation-files/${pid}/download`);
  const { attestations } = await admin.get('/attestations?status=rejected');
  await services.db
    .updateTable('attestation_chunks')
    .set({ bytes: sql`set_byte(bytes, 0, 0)` })
    .where('position', '=', 0)
    .execute();
  expect(await codeOf(downloadOf(attestations[0].files[0]))).toBe('attestation_file_damaged');
  // A long one has begun to arrive, and is cut off.
  await expect(downloadOf(scanFile)).rejects.toThrow(TypeError);
});

test('a sold hotel has nothing to attest, and a deleted one leaves nothing', async () => {
  const group = await addGroup({ name: 'Wi-Fi', validity_days: 90 });
  const waiting = await attest(group, admin, willow);
  await admin.put(`/properties/${willow.pid}`, { status: 'sold' });
  expect([await statusOf(waiting), await dutyOf(group, willow)]).toEqual(['lapsed', undefined]);
  expect(await codeOf(send({ group_pid: group.pid }, admin, willow))).toBe('attestation_hotel_sold');

  for (const { pid } of [harbour, willow]) await admin.delete(`/properties/${pid}`);
  expect(await services.db.selectFrom('attestation_chunks').select('file_id').execute()).toEqual([]);
});
