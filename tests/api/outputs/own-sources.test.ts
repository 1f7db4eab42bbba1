import { afterAll, expect, test } from 'vitest';
import { setWholeFrom } from '#server/engine/findings/settings.ts';
import { raiseAlerts } from '#server/outputs/alerts/raise.ts';
import { startMailServer } from '#tests/support/mail-server.ts';
import { defineSource, importRows } from '#tests/support/own-sources.ts';
import { textOf } from '#tests/support/pdf.ts';
import { startTestServer } from '#tests/support/test-server.ts';
import { startWebhookReceiver } from '#tests/support/webhook-receiver.ts';

const NAME = '=1+1 <b>{{count}} $t(x) <!channel>';
const CHECK = '@Course {{name}} $t(y)';
const EXPECTED = '/api/expected-sources';

const [smtp, receiver] = await Promise.all([startMailServer(), startWebhookReceiver()]);
const server = await startTestServer({ env: { POSTURE_SMTP_URL: smtp.url } });
const { admin, clock, services } = server;
afterAll(() => Promise.all([smtp.stop(), receiver.stop()]));

await setWholeFrom(services.db, '2026-06-01');
const oak = await admin.createHotel('OAK', { name: 'Oak' });
await admin.createHotel('ELM', { name: 'Elm' });
await admin.post('/webhooks', { name: 'All', kind: 'json', url: receiver.url });
await admin.patch('/account/subscription', { alerts: true, weekly_digest: true });

const source = await defineSource(admin, {
  name: NAME,
  stale_after_days: 5,
  checks: [
    { name: CHECK, kind: 'share', awareness: 50, severity: 'urgent', steps: 'Send the {{link}}' },
    { name: 'Drill', kind: 'share', awareness: 50 },
  ],
});
const [course, drill] = source.checks;
const PATH = `/api/custom/sources/${source.pid}`;
const other = await defineSource(admin, { stale_after_days: 400 });

/** Looks for alerts, and gives the data of each webhook message by its type. */
async function news() {
  await raiseAlerts(services);
  await services.events.flush('send-webhooks');
  const payloads = receiver.payloads();
  receiver.requests.splice(0);
  return Object.fromEntries(payloads.map(({ type, data }) => [type, data]));
}

async function newsAfter(time) {
  clock.advance(time);
  await services.scores.update();
  return news();
}

async function mailOf(job: string) {
  await server.runJob(job);
  return smtp.received.splice(0).at(-1);
}

const stateAt = async (name: string) =>
  (await admin.get(`/hotels?search=${name}`)).hotels[0].sources.find((each) => each.source === source.id)
    .state;

const reportText = async (fields = {}) =>
  textOf(await admin.post('/dashboard/download/report', { year: 2026, month: 6, ...fields }));

test('its first results are all that the set-up needs of a source', async () => {
  expect((await admin.get('/setup')).done).toEqual(['hotels']);
  await importRows(admin, source, [`OAK,${CHECK},ana,yes`, 'OAK,Drill,,10,10']);
  await importRows(admin, other, ['OAK,Training,ana,yes', 'ELM,Training,bo,yes']);
  expect((await admin.get('/setup')).done).toEqual(['hotels', 'source', 'links']);
  expect(await news()).toEqual({});
});

test('it can be expected, and is then missing where it has no results', async () => {
  expect(await stateAt('Elm')).toBe('unused');
  expect(await admin.put(EXPECTED, { sources: [source.id] })).toMatchObject({ in_force: [source.id] });
  expect(await stateAt('Elm')).toBe('missing');
  expect((await admin.get('/attention')).blind_spots.missing_sources).toMatchObject([
    { source: source.id, hotels: [{ name: 'Elm' }] },
  ]);
  expect((await admin.get('/audit')).entries[0].after).toEqual({ sources: [NAME] });
});

test('a report names it, and does not say that there is nothing to fix while numbers cost points', async () => {
  await importRows(admin, source, ['OAK,Drill,,9,10']);
  const report = await reportText({ propertyPid: oak.pid });
  expect(report).toMatch(
    /The best fixes [^.]+\. A result that names nothing to fix costs [\d.]+ points\. Drill: 1 of 10 failed/,
  );
  expect(report).toContain(`${NAME} Oldest results from`);
  expect(report).not.toMatch(/custom:|share-\d/);
});

test('an urgent check is told by its name to programs, in mail and in a spreadsheet', async () => {
  await importRows(admin, source, [`OAK,${CHECK},ana,no`]);
  expect(await news()).toMatchObject({
    'finding.urgent': {
      items: [
        { finding: { source: source.id, source_name: NAME, criterion: course.id, criterion_name: CHECK } },
      ],
    },
    'score.dropped': { total: 1 },
  });
  expect((await mailOf('raise-alerts')).subject).toContain(`Urgent at Oak: ${CHECK}: ana`);
  expect(String(await admin.get('/findings/export'))).toContain(`,'${NAME},'${CHECK},ana,`);

  const [{ id }] = (await admin.get('/findings')).findings;
  const { user } = await server.userOf('OAK', { role: 'manager' });
  await admin.post('/tasks', { propertyPid: oak.pid, finding_ids: [id], assignee: user.pid });
  const { text } = await mailOf('mail-tasks');
  expect(text).toContain(`ana\n[ ] ${CHECK} (URGENT)`);
  expect(text).toContain('1. Send the {{link}}');
});

test('it goes stale after its own days, and no sooner', async () => {
  await newsAfter({ days: 4, hours: 23 });
  expect(await stateAt('Oak')).toBe('fresh');
  expect(await newsAfter({ hours: 1 })).not.toHaveProperty(['source.stale']);
  expect(await stateAt('Oak')).toBe('stale');
  expect((await newsAfter({ minutes: 15 }))['source.stale']).toMatchObject({
    title: `${NAME} is stale at one hotel`,
    items: [{ source: source.id, source_name: NAME }],
  });
  expect((await mailOf('mail-digests')).text).toContain(NAME);
});

test('the board report names a check with its source', async () => {
  const board = await textOf(await admin.post('/trends/board-report', { year: 2026, quarter: 2 }));
  expect(board).toContain(`${CHECK} (${NAME})`);
  expect(board).not.toMatch(/custom:|share-\d/);
});

test('deleting the check behind a drop is no recovery of the score, and no fix', async () => {
  clock.set('2026-07-01T12:00:00Z');
  await news();
  await admin.patch(PATH, { name: 'Renamed', checks: [{ pid: drill.pid }] });
  expect(await news()).toEqual({
    'finding.recovered': expect.objectContaining({
      items: [expect.objectContaining({ outcome: 'unlinked' })],
    }),
  });
});

test('deleting it tells nothing and leaves nothing to follow, and what is past or waiting still names it', async () => {
  await admin.delete(PATH);
  expect(await news()).toEqual({});
  for (const table of ['told_findings', 'told_drops', 'told_silences', 'watched_silences'] as const)
    expect(await services.db.selectFrom(table).selectAll().execute()).toEqual([]);
  expect((await admin.get('/attention')).stale).toEqual([]);

  await server.runJob('raise-alerts');
  expect(smtp.received.map(({ subject }) => subject)).toContain('Renamed is stale at Oak');
  const report = await reportText();
  // In the ledger's table: opened, fixed, still open, overdue and hotels.
  expect(report).toContain(`${CHECK} Renamed 1 0 1 1 1`);
  expect(report).not.toMatch(/custom:|share-\d/);

  expect(await admin.get(EXPECTED)).toMatchObject({ sources: [], in_force: [other.id] });
  expect(await admin.send('PUT', EXPECTED, { sources: [source.id] })).toMatchObject({
    status: 400,
    body: { code: 'expected_source_unknown' },
  });
});

test("deleting one that lifted a score is no hotel's drop", async () => {
  const lifting = await defineSource(admin, { name: 'Lifting', api_scoring_weight: 100 });
  await importRows(admin, lifting, ['ELM,Training,bo,yes']);
  await importRows(admin, other, ['ELM,Training,bo,no']);
  await news();
  const overall = async () => (await admin.get('/hotels?search=Elm')).hotels[0].overall;
  expect(await overall()).toBeGreaterThan(90);
  await admin.delete(`/api/custom/sources/${lifting.pid}`);
  expect(await overall()).toBe(0);
  expect(await news()).toEqual({});
});
