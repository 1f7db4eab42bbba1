import { afterAll, describe, expect, test } from 'vitest';
import { raiseAlerts } from '#server/outputs/alerts/raise.ts';
import { addCleanHotel, hearFrom, reportIncident } from '#tests/support/incidents.ts';
import { startMailServer } from '#tests/support/mail-server.ts';
import { textOf } from '#tests/support/pdf.ts';
import { ADMIN_EMAIL, startTestServer } from '#tests/support/test-server.ts';

const SITE = 'https://posture.example.com';
const smtp = await startMailServer();
const server = await startTestServer({ env: { POSTURE_SMTP_URL: smtp.url, POSTURE_PUBLIC_URL: SITE } });
afterAll(() => smtp.stop());
const { admin, clock } = server;

const ohara = await addCleanHotel(admin, 'OHA', { name: "O'Hara" });
const markup = await addCleanHotel(admin, 'IMG', { name: '<img src=x onerror=alert(1)> $t(alerts.more)' });
const willow = await addCleanHotel(admin, 'WIL', { name: 'Willow' });
const hotels = [ohara, markup, willow];
const manager = await server.userOf('OHA', { email: 'manager@example.com' });
const bystander = await server.userOf('WIL');
await manager.patch('/users/me', { language: 'fr' });
for (const client of [admin, manager]) await client.patch('/account/subscription', { alerts: true });

const report = (hotel, type, isFalse = false) =>
  reportIncident(admin, hotel, type, { at: clock.now(), isFalse });

const OUTBREAK = [
  'privileged-user-account-issues',
  'unauthorized-device',
  'vulnerable-applications',
  'suspicious-device-activity',
  'inappropriate-activity',
  'inappropriate-web-browsing',
  'password-file-detected',
  'suspicious-upload',
  'sensitive-data-access',
];

/** One import that lowers every hotel, or with `isFalse` takes that back. */
const reportOutbreak = (isFalse = false) =>
  hearFrom(
    admin,
    hotels,
    hotels.flatMap(({ code }) =>
      OUTBREAK.map((type) => [code, type, clock.now().toISOString(), isFalse, `${code}-${type}`].join()),
    ),
  );

/** Runs a job, and gives the mails that it sent to the admin and to the manager. Nobody else may get one. */
async function mailsOf(job = 'raise-alerts') {
  await server.runJob(job);
  const [toAdmin, toManager] = [ADMIN_EMAIL, manager.user.email].map((address) => smtp.mailsTo(address));
  expect(smtp.received.splice(0)).toHaveLength(toAdmin.length + toManager.length);
  return { toAdmin, toManager, subjects: [...toAdmin, ...toManager].map(({ subject }) => subject) };
}

async function subjectsAfter(time) {
  clock.advance(time);
  await server.services.scores.update();
  return (await mailsOf()).subjects;
}

describe('alerts', () => {
  test('what stands at the first start is no news', async () => {
    await report(ohara, 'lateral-movement');
    expect((await mailsOf()).subjects).toEqual([]);
    expect((await admin.get('/alerts')).alerts).toEqual([]);
  });

  test("a cap that recurs is told once, in each subscriber's language, and is no drop as well", async () => {
    await report(ohara, 'lateral-movement', true);
    expect((await mailsOf()).subjects).toEqual([]);
    await report(ohara, 'lateral-movement');
    await Promise.all([raiseAlerts(server.services), raiseAlerts(server.services)]);
    await server.restart();

    const { subjects, toAdmin } = await mailsOf();
    expect(subjects).toEqual([
      "Urgent at O'Hara: Lateral movement on OHA",
      "Urgent, O'Hara\u00A0: Déplacement latéral sur OHA",
    ]);
    expect(toAdmin[0].text).toContain('It caps the score at 70.');
    expect(toAdmin[0].text).toContain(`${SITE}/dashboard?hotel=${ohara.pid}\n`);
    expect(await subjectsAfter({ minutes: 15 })).toEqual([]);
    expect((await bystander.get('/alerts')).alerts).toEqual([]);
  });

  test('a drop must go beyond the set points, and a name stays text', async () => {
    await report(markup, 'phishing-attack-detected');
    expect((await mailsOf()).subjects).toEqual([]);
    await report(markup, 'malware-download');

    const { toAdmin, subjects } = await mailsOf();
    expect(subjects).toEqual([`${markup.name} fell from 100 to 89.1`]);
    expect(toAdmin[0].html).toBe(false);
    expect(toAdmin[0].text).toContain(markup.name);

    for (const drop_points of [0, 101, 'ten']) {
      expect((await admin.send('PATCH', '/alerts/settings', { drop_points })).status).toBe(400);
    }
    await admin.patch('/alerts/settings', { drop_points: 5 });
    await report(willow, 'phishing-attack-detected');
    expect((await mailsOf()).subjects).toEqual(['Willow fell from 100 to 93.8']);
  });

  test('needs attention lists and counts them within rights', async () => {
    await admin.post('/api/threatspikelabs/sites', { name: 'Annex' });
    await hearFrom(admin, hotels);
    clock.advance({ days: 1 });
    await report(willow, 'data-leakage');
    const { findings } = await manager.get(
      `/dashboard/${ohara.pid}/findings?source=threatSpikeLabs&criterion=lateralMovement`,
    );
    await manager.post(`/dashboard/${ohara.pid}/disputes`, {
      finding_id: findings[0].id,
      kind: 'false_positive',
      reason: 'A drill',
    });

    expect(await admin.get('/attention')).toMatchObject({
      warnings: [{ problem: { code: 'mail_from_localhost' } }],
      capped: [{ name: "O'Hara", cap: 70, uncapped: expect.closeTo(88), source: 'threatSpikeLabs' }],
      // Both were mailed. The second fell within its first day, so its daily records show no fall.
      drops: [
        { name: 'Willow', before: 100, reason: { kind: 'found', criterion: 'dataLeakage' } },
        { name: markup.name, before: 100, after: expect.closeTo(89.06), alerted_at: expect.any(String) },
      ],
      stale: [],
      unlinked: [{ source: 'threatSpikeLabs', sites: ['Annex'] }],
      disputes: [{ property_name: "O'Hara", kind: 'false_positive', source: 'threatSpikeLabs' }],
    });
    expect(await manager.get('/attention')).toMatchObject({ warnings: [], drops: [], unlinked: [] });
    expect(await bystander.get('/attention')).toMatchObject({ capped: [], disputes: [] });
    const counts = await Promise.all([admin, manager, bystander].map((one) => one.get('/attention/count')));
    expect(counts.map(({ count }) => count)).toEqual([6, 2, 1]);
    expect((await mailsOf()).subjects).toEqual(['Willow fell from 93.8 to 83.9']);
  });

  test("an outbreak that drops every hotel is one message, about the reader's hotels", async () => {
    const [{ pid: after }] = (await admin.get('/alerts')).alerts;
    await reportOutbreak();
    const { subjects, toAdmin, toManager } = await mailsOf();
    expect(subjects).toEqual(['The scores of 3 hotels fell', expect.stringContaining("O'Hara")]);
    expect(toAdmin[0].text).toContain('- Willow: from 83.9 to 59.8');
    expect(toManager[0].text).not.toContain('Willow');
    expect((await manager.get(`/alerts?after=${after}`)).alerts).toMatchObject([
      { kind: 'drop', hotels: [{ pid: ohara.pid }] },
    ]);
    expect((await manager.get('/attention')).drops).toMatchObject([{ pid: ohara.pid, before: 70 }]);
    await reportOutbreak(true);
  });

  test('a mailed drop needs no more attention once it is made up', async () => {
    expect((await manager.get('/attention')).drops).toEqual([]);
  });

  test("a drop to an urgent finding's cap is counted once, as that finding", async () => {
    const countOf = async () => (await bystander.get('/attention/count')).count;
    expect(await countOf()).toBe(1);
    await report(willow, 'ransomware-threat-actor-detected');
    expect((await bystander.get('/attention')).drops).toMatchObject([
      { after: 40, has_urgent_finding: true },
    ]);
    expect(await countOf()).toBe(1);
    await report(willow, 'ransomware-threat-actor-detected', true);
    expect((await bystander.get('/attention')).drops).toMatchObject([{ has_urgent_finding: false }]);
  });

  test('a failed vendor is one message, though its hotels go stale hours apart', async () => {
    for (const hotel of hotels) {
      clock.advance({ hours: 1 });
      await hearFrom(admin, [hotel]);
    }
    for (const hours of [46, 1]) expect(await subjectsAfter({ hours })).toEqual([]);
    expect(await subjectsAfter({ hours: 1 })).toEqual([
      'ThreatSpike is stale at 3 hotels',
      "O'Hara\u00A0: ThreatSpike ne transmet plus",
    ]);
    expect(await subjectsAfter({ hours: 7 })).toEqual([]);
    expect((await manager.get('/attention')).stale).toEqual([
      {
        source: 'threatSpikeLabs',
        since: '2026-06-18T13:15:00.000Z',
        hotels: [{ pid: ohara.pid, name: ohara.name }],
      },
    ]);
  });

  test('a source that is back soon after downtime was never news', async () => {
    await hearFrom(admin, hotels);
    await mailsOf();
    expect(await subjectsAfter({ days: 4 })).toEqual([]);
    await hearFrom(admin, hotels);
    expect(await subjectsAfter({ minutes: 15 })).toEqual([]);
  });

  test('mail waits while the mail server is down, then goes once, to those who may still read it', async () => {
    smtp.state.isDown = true;
    await report(ohara, 'ransomware-threat-actor-detected');
    await mailsOf();
    for (const type of ['usb-data-leakage', 'malware-download']) await report(willow, type);
    expect((await mailsOf()).subjects).toEqual([]);

    await admin.put(`/users/${manager.user.pid}`, { property_rights: 'IMG' });
    smtp.state.isDown = false;
    expect((await mailsOf()).subjects).toEqual([
      "Urgent at O'Hara: Ransomware threat actor detected on OHA, and 1 more alert",
    ]);
    expect((await mailsOf()).subjects).toEqual([]);
  });

  test('a refused address holds up nobody else, and is tried again unless its user is disabled', async () => {
    smtp.state.refused = [ADMIN_EMAIL, manager.user.email];
    await bystander.patch('/account/subscription', { alerts: true });
    await reportOutbreak();
    await server.runJob('raise-alerts');
    expect(smtp.received.splice(0).map(({ recipients }) => recipients)).toEqual([[bystander.user.email]]);

    smtp.state.refused = [];
    await admin.put(`/users/${manager.user.pid}`, { is_active: false });
    expect(await subjectsAfter({ minutes: 1 })).toEqual(['The scores of 2 hotels fell']);
    await admin.put(`/users/${manager.user.pid}`, { is_active: true });
  });
});

describe('the monthly report', () => {
  const JOB = 'mail-monthly-reports';
  const filesOf = (mails) => mails.map(({ attachments }) => attachments.map(({ filename }) => filename));

  test('goes to each subscriber once the month has closed, also after downtime, and only once', async () => {
    for (const client of [admin, await server.userOf('IMG', { email: 'other@example.com' })]) {
      await client.patch('/account/subscription', { monthly_report: true });
    }
    expect((await admin.get('/account/subscription')).subscription).toEqual({
      alerts: true,
      monthly_report: true,
      weekly_digest: false,
    });
    clock.set('2026-06-30T23:59:00Z');
    expect((await mailsOf(JOB)).subjects).toEqual([]);

    clock.set('2026-07-03T08:00:00Z');
    // What becomes of a hotel after the month does not keep its report from anyone.
    await admin.put(`/properties/${markup.pid}`, { status: 'sold' });
    await admin.put(`/properties/${willow.pid}`, { status: 'closed' });
    await server.runJob(JOB);
    const [toAdmin, toOther] = [ADMIN_EMAIL, 'other@example.com'].map((address) => smtp.mailsTo(address));
    expect(filesOf(toOther)).toEqual([['report-IMG-2026-06.pdf']]);
    expect(toOther[0].subject).toBe('Your security report for June 2026');
    expect(await textOf(toOther[0].attachments[0].content)).toContain('Monthly report · June 2026');
    expect(filesOf(toAdmin)).toEqual([
      ['', 'IMG-', 'OHA-', 'WIL-'].map((code) => `report-${code}2026-06.pdf`),
    ]);
    smtp.received.splice(0);
    expect((await mailsOf(JOB)).subjects).toEqual([]);
  });

  test('is the overview alone for someone with many hotels', async () => {
    for (let index = 0; index < 8; index++) await addCleanHotel(admin, `H${index}`);
    clock.set('2026-08-01T00:05:00Z');
    await server.runJob(JOB);
    expect(filesOf(smtp.mailsTo(ADMIN_EMAIL))).toEqual([['report-2026-07.pdf']]);
  });
});
