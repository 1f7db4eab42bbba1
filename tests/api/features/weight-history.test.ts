import { afterAll, describe, expect, test } from 'vitest';
import { raiseAlerts } from '#server/outputs/alerts/raise.ts';
import { addCleanHotel, hearFrom, reportIncident } from '#tests/support/incidents.ts';
import { startMailServer } from '#tests/support/mail-server.ts';
import { overallScores } from '#tests/support/scored-hotel.ts';
import { ADMIN_EMAIL, startTestServer } from '#tests/support/test-server.ts';
import { startWebhookReceiver } from '#tests/support/webhook-receiver.ts';

const SITE = 'https://posture.example.com';
const HISTORY = '/api/weights/history';
const [smtp, receiver] = [await startMailServer(), await startWebhookReceiver()];
afterAll(() => Promise.all([smtp.stop(), receiver.stop()]));
const server = await startTestServer({
  env: { POSTURE_SMTP_URL: smtp.url, POSTURE_PUBLIC_URL: SITE, POSTURE_MAIL_FROM: 'posture@example.com' },
});
const { admin, clock, services } = server;

const oak = await addCleanHotel(admin, 'OAK', { name: 'Oak' });
const elm = await addCleanHotel(admin, 'ELM', { name: 'Elm' });
const manager = await server.userOf('OAK');
const events = ['score.dropped', 'score.recovered'];
const { secret } = await admin.post('/webhooks', { name: 'All', kind: 'json', url: receiver.url, events });

const weigh = (body) => admin.patch('/api/threatspikelabs/configuration/scores', body);
const weights = async () =>
  (await admin.get('/api/threatspikelabs/configuration')).configuration.configuration.scores;
const newest = async () => (await admin.get(`${HISTORY}?limit=1`)).changes[0];
const rollback = ({ version }) => `${HISTORY}/${version}/rollback`;

/** Two incidents that cost 14.5 points. */
async function leak(hotel, isFalse = false) {
  for (const type of ['data-leakage', 'usb-data-leakage'])
    await reportIncident(admin, hotel, type, { at: clock.now(), isFalse });
}

/** Looks for alerts, and gives what webhooks were told. */
async function news() {
  await raiseAlerts(services);
  await services.events.flush('send-webhooks');
  const told = receiver
    .verified(secret)
    .flatMap(({ type, data }) => data.items.map((item) => ({ type, ...item })));
  receiver.requests.splice(0);
  return told;
}

async function daysLater(days) {
  clock.advance({ days });
  await hearFrom(admin, [oak, elm]);
}

await news();
await daysLater(1);

describe('a fall that comes from a weight edit', () => {
  const reason = 'Agreed with <our> assessor';

  test('is told once with who and why, and is no drop', async () => {
    const { count } = await admin.get('/attention/count');
    await weigh({ unauthorizedDevice: 1, reason });
    expect(await news()).toEqual([]);
    expect((await admin.get('/alerts')).alerts).toEqual([]);
    expect((await admin.get('/attention/count')).count).toBe(count);

    const note = { version: 2, origin: 'edit', author: expect.any(String), reason };
    const fell = (name) => ({ name, points: expect.closeTo(-20) });
    expect(await admin.get('/attention')).toMatchObject({
      drops: [],
      weight_changes: [{ ...note, hotels: [fell('Elm'), fell('Oak')], was_rolled_back: false }],
    });
    expect((await manager.get('/attention')).weight_changes).toMatchObject([{ hotels: [fell('Oak')] }]);
    for (const path of [`/dashboard/${oak.pid}/explanation`, '/dashboard/explanation'])
      expect(await manager.get(path)).toMatchObject({
        changes: [{ kind: 'weights' }],
        weight_changes: [note],
      });
  });

  test('hides no real drop of the same day', async () => {
    await leak(oak);
    const [before, score] = [80, 65.5].map((value) => expect.closeTo(value));
    expect(await news()).toMatchObject([{ type: 'score.dropped', hotel: { name: 'Oak' }, before, score }]);
    expect((await admin.get('/attention')).drops).toMatchObject([
      { name: 'Oak', before, after: score, reason: { kind: 'found', criterion: 'dataLeakage' } },
    ]);
  });

  test('has its own part of the digest', async () => {
    await admin.patch('/account/subscription', { weekly_digest: true });
    clock.set('2026-06-22T09:00:00Z');
    await hearFrom(admin, [oak, elm]);
    await server.runJob('mail-digests');
    const [{ subject, text }] = smtp.mailsTo(ADMIN_EMAIL);
    expect(subject).toContain('1 hotel worse');
    expect(text).not.toContain('- Elm: from');
    expect(text).toContain(
      `“${reason}”. It lowered the scores of 2 hotels, by up to 20.\n${SITE}/api/weight-history`,
    );
  });
});

describe('a rise that comes from a weight edit', () => {
  test('makes up no drop, and masks none', async () => {
    await news();
    await leak(elm);
    await admin.post(rollback({ version: 2 }));
    expect(await news()).toMatchObject([
      {
        type: 'score.dropped',
        hotel: { name: 'Elm' },
        before: expect.closeTo(80),
        score: expect.closeTo(85.5),
        weight_points: expect.closeTo(20),
      },
    ]);
    const { drops, weight_changes } = await admin.get('/attention');
    expect(drops).toMatchObject(['Elm', 'Oak'].map((name) => ({ name, weight_points: expect.closeTo(20) })));
    expect(weight_changes).toMatchObject([{ version: 2, was_rolled_back: true }]);
  });

  test('leaves the recovery to the fix, even one that no longer earns a point', async () => {
    await weigh({ dataLeakage: 0, usbDataLeakage: 0 });
    expect(await news()).toEqual([]);
    await leak(elm, true);
    expect(await news()).toMatchObject([{ type: 'score.recovered', hotel: { name: 'Elm' }, score: 100 }]);
    await admin.post(rollback(await newest()));
  });
});

test('the first manual group is a weight edit, which hides no drop as a new source would', async () => {
  await daysLater(8);
  await news();
  await admin.post('/api/manual-entries/groups', { name: 'Training', reason: 'New policy' });
  await leak(elm);
  await admin.patch('/alerts/settings', { drop_points: 5 });
  expect(await news()).toMatchObject([{ type: 'score.dropped', hotel: { name: 'Elm' } }]);
  expect(await admin.get('/attention')).toMatchObject({
    drops: [{ name: 'Elm', reason: { kind: 'found' } }],
    weight_changes: [{ reason: 'New policy', hotels: [{ name: 'Elm' }, { name: 'Oak' }] }],
  });
  const made = await newest();
  expect(made).toMatchObject({
    differences: [{ kind: 'group_added', name: 'Training' }],
    can_roll_back: false,
  });
  expect((await admin.send('POST', rollback(made))).body.code).toBe('nothing_to_roll_back');
});

describe('the history', () => {
  test('has the reason of each kind of edit, is paged and searched, and counts within rights', async () => {
    await admin.patch('/api/fortinet/core/configuration', { api_scoring_weight: 7, reason: ' Pilot ' });
    await admin.put('/api/expected-sources', { sources: ['fortinet'], reason: 'Pilot ended' });
    expect(await admin.get(`${HISTORY}?search=pilot&limit=1&offset=1`)).toMatchObject({
      total: 2,
      changes: [{ reason: 'Pilot', differences: [{ kind: 'source_weight', source: 'fortinet', to: 7 }] }],
    });

    const analyst = await server.userOf('ELM', { role: 'analyst' });
    expect((await analyst.get(`${HISTORY}?sort=version&limit=3`)).changes).toMatchObject([
      { version: 1, origin: 'installation', author: null, differences: [], can_roll_back: false },
      { differences: [{ criterion: 'unauthorizedDevice', from: -0.4, to: 1 }], fell: 1, rose: 0 },
      { origin: 'rollback', undoes: 2, reason: null, fell: 0, rose: 1 },
    ]);
  });

  test('gains nothing from a reason alone, or from one that is refused', async () => {
    const { version } = await newest();
    await weigh({ reason: 'Nothing' });
    for (const reason of [0.5, 'x'.repeat(501)]) {
      const refused = await admin.send('PATCH', '/api/threatspikelabs/configuration/scores', {
        largeUpload: -1,
        reason,
      });
      expect(refused).toMatchObject({ status: 400, body: { message: expect.stringContaining('reason') } });
    }
    expect((await newest()).version).toBe(version);
  });
});

test('a rollback does what its preview said, unless that is stale, and leaves past days alone', async () => {
  await weigh({ dataLeakage: -0.2, largeUpload: -0.9 });
  const edit = await newest();
  await daysLater(1);
  const stale = await admin.get(rollback(edit));
  await weigh({ largeUpload: -1, sensitivePrint: -1 });
  const refused = await admin.send('POST', rollback(edit), { current_version: stale.current_version });
  expect(refused).toMatchObject({ status: 409, body: { code: 'rollback_outdated' } });

  const [, ...past] = await overallScores(admin, elm);
  const { moves, edited_since, current_version } = await admin.get(rollback(edit));
  expect(edited_since).toMatchObject([{ criterion: 'largeUpload', from: -1, to: -0.1 }]);
  await admin.post(rollback(edit), { current_version, reason: 'Too lenient' });

  expect(await weights()).toMatchObject({ dataLeakage: -0.8, largeUpload: -0.1, sensitivePrint: -1 });
  expect(await overallScores(admin, elm)).toEqual([
    expect.closeTo(moves.find(({ pid }) => pid === elm.pid).after),
    ...past,
  ]);
  expect((await admin.get('/audit?limit=1')).entries).toMatchObject([
    {
      action: 'weights-rolled-back',
      subject: `Version ${edit.version}`,
      after: { 'ThreatSpike · Data leakage': -0.8, reason: 'Too lenient' },
    },
  ]);
  expect((await admin.send('GET', rollback({ version: 999 }))).status).toBe(404);
});

test('an edit is no drop for a hotel that was capped or had no score when it was made', async () => {
  const [{ pid }] = (await admin.get('/api/manual-entries/groups')).groups;
  await admin.delete(`/api/manual-entries/groups/${pid}?reason=Dropped`);
  expect(await newest()).toMatchObject({ reason: 'Dropped', differences: [{ kind: 'group_removed' }] });
  await daysLater(8);

  const intrusion = (isFalse) => reportIncident(admin, oak, 'lateral-movement', { at: clock.now(), isFalse });
  await intrusion(false);
  await admin.link('threatSpikeLabs', 'ELM', null);
  for (const unauthorizedDevice of [0.5, 1]) await weigh({ unauthorizedDevice });
  await admin.link('threatSpikeLabs', 'ELM', 'Elm');
  await intrusion(true);

  const hotels = [{ points: expect.closeTo(-10) }, { points: expect.closeTo(-10) }];
  expect(await admin.get('/attention')).toMatchObject({
    drops: [],
    weight_changes: [{ hotels }, { hotels }],
  });
});
