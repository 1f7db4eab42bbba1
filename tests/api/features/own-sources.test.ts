/** An own source in findings, fixes, quests, tasks, campaigns and disputes. Each test has a source, and deletes it. */
import { expect, onTestFinished, test } from 'vitest';
import { defineSource, importRows } from '#tests/support/own-sources.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const hotel = await admin.createHotel('HAR');
const other = await admin.createHotel('LIS');
const manager = await server.userOf('HAR');
const DASHBOARD = `/dashboard/${hotel.pid}`;

const CHECKS = [
  { name: 'Course', kind: 'share', awareness: 30, severity: 'high' },
  { name: 'Weak ciphers', kind: 'open', compliance: 20 },
  { name: 'Drill', kind: 'share', awareness: 10, counts_only: true },
];
const PEOPLE = ['Ana', 'Ben', 'Cleo', 'Dev', 'Tom'];

const results = (check, failing, people = PEOPLE) =>
  people.map((person) => `HAR,${check},${person},${failing.includes(person) ? 'no' : 'yes'}`);
const course = (...failing) => results('Course', failing);
const drill = (...failing) => results('Drill', failing);
const ciphers = (...hosts) => hosts.map((host) => `HAR,Weak ciphers,${host},,,RC4`);

async function sourceWith(...rows) {
  const source = await defineSource(admin, { name: 'Académie', stale_after_days: 3, checks: CHECKS });
  const path = `/api/custom/sources/${source.pid}`;
  onTestFinished(() => admin.send('DELETE', path));

  async function send(sent) {
    clock.advance({ minutes: 1 });
    expect(await importRows(admin, source, sent)).toMatchObject({ rejected: [] });
  }
  await send(rows.flat());
  const [share, open, counted] = source.checks.map(({ id }) => id);
  return {
    id: source.id,
    share,
    open,
    counted,
    send,
    remove: () => admin.delete(path),
    removeCheck: (id) => admin.patch(path, { checks: source.checks.filter((check) => check.id !== id) }),
  };
}

const fixList = () => admin.get(`${DASHBOARD}/fixes`);
const idsOf = async (...subjects) =>
  (await fixList()).fixes.filter(({ subject }) => subjects.includes(subject)).map(({ id }) => id);
const forecast = (ids) => admin.post(`${DASHBOARD}/forecast`, { ids });
const overall = async () => (await admin.get(`${DASHBOARD}?days=1`)).metrics[0].metric_overall_score;
const today = () => server.services.calendar.dayOf(clock.now());
const subjectsOf = async (query) =>
  (await admin.get(`/findings?${query}`)).findings.map(({ subject }) => subject).toSorted();
const codeOf = async (method, path, body?) => (await admin.send(method, path, body)).body.code;

async function addQuest(api, value) {
  const { quest } = await admin.post('/quests', {
    title: 'All pass',
    description: 'Soon',
    score: 3,
    api,
    value,
  });
  onTestFinished(() => admin.delete(`/quests/${quest.pid}`));
  const at = async ({ pid } = hotel) =>
    (await admin.get(`/quests/property/${pid}`)).quests.find((each) => each.pid === quest.pid);
  return { ...quest, at };
}

async function dispute(subject, fields = { kind: 'false_positive' }) {
  const [finding_id] = await idsOf(subject);
  const opened = await manager.post(`${DASHBOARD}/disputes`, { finding_id, reason: 'See me', ...fields });
  const { pid } = opened.dispute;
  return {
    finding_id,
    decide: (status) => admin.patch(`/disputes/${pid}`, { status }),
    read: async (query = '') =>
      (await admin.get(`/disputes?${query}`)).disputes.find((each) => each.pid === pid),
  };
}

test('findings are filtered, grouped and searched by source and check, also once those are deleted', async () => {
  const own = await sourceWith(course('Ana', 'Tom'), ciphers('web'), drill('Ben', 'Dev'));
  const [id] = await idsOf('Ana');
  const expected = {
    [`source=${own.id}`]: ['', 'Ana', 'Tom', 'web'],
    [`criterion=${own.share}`]: ['Ana', 'Tom'],
    [`category=${own.open}`]: ['web'],
    'severity=high': ['Ana', 'Tom'],
    'kind=event': [],
    'search=academie': ['', 'Ana', 'Tom', 'web'],
    'search=weak CIPH': ['web'],
    'search=tom': ['Tom'],
    'search=Ben': [],
    [`search=${id}`]: ['Ana'],
    [`search=${own.counted}`]: [''],
  };
  const found = async (more = '') =>
    Object.fromEntries(
      await Promise.all(Object.keys(expected).map(async (query) => [query, await subjectsOf(query + more)])),
    );
  expect(await found()).toEqual(expected);
  expect((await admin.get(`/findings/groups?by=criterion&criterion=${own.share}`)).groups).toMatchObject([
    { filters: { source: own.id, criterion: own.share }, count: 2 },
  ]);
  expect(await admin.get('/findings/groups?by=machine')).toMatchObject({ groups: [], ungrouped: 4 });
  expect(await codeOf('GET', '/findings?criterion=share-999')).toBe('no_such_finding_criterion');

  await own.remove();
  expect(await found('&status=closed&closed_as=unlinked')).toEqual(expected);
});

test('a forecast is the score of the mended file, for each kind of check, with a bonus, and when stale', async () => {
  const own = await sourceWith(
    course('Ana', 'Ben', 'Cleo'),
    ciphers('web', 'mail', 'pos'),
    drill('Ben', 'Dev'),
  );
  async function mend(subjects, rows) {
    const [before, promised] = [await overall(), await forecast(await idsOf(...subjects))];
    await own.send(rows);
    expect(await overall()).toBe(promised.overall);
    expect(promised.overall).toBeGreaterThan(before);
    return promised;
  }

  await admin.patch('/fixes/minutes', { [`${own.id}:${own.counted}`]: 4 });
  const mended = [...course('Ben', 'Cleo'), ...ciphers('mail', 'pos'), ...drill()];
  expect(await mend(['Ana', 'web', ''], mended)).toMatchObject({ minutes: 15 + 15 + 2 * 4 });

  await (await dispute('Cleo')).decide('upheld');
  await addQuest(own.id, own.share);
  expect(await mend(['Ben'], course('Cleo'))).toMatchObject({ bonus_gained: 3 });

  clock.advance({ days: 3 });
  await server.services.scores.update();
  expect(await mend(['mail'], [...course('Cleo'), ...ciphers('pos'), ...drill()])).toMatchObject({
    stale_sources: [{ source: own.id }],
  });
});

test('a share that arrives as numbers has no fix, and the list says what it costs', async () => {
  const own = await sourceWith(['HAR,Course,,30,40'], drill('Ben'));
  expect(await fixList()).toMatchObject({
    fixes: [{ criterion: own.counted, count: 1, can_be_false_positive: false }],
    // A quarter of 30 in 40.
    unlisted: [
      { source: own.id, criterion: own.share, points: expect.closeTo(18.75), figures: { count: 10, of: 40 } },
    ],
  });
});

test('a quest on a check is done only by fresh data with nothing failing', async () => {
  const own = await sourceWith(course('Ana', 'Ben'), drill('Ben', 'Dev', 'Tom'));
  const [share, open, counted] = [
    await addQuest(own.id, ''),
    await addQuest(own.id, own.open),
    await addQuest(own.id, own.counted),
  ];
  expect(await share.at()).toMatchObject({
    value: own.share,
    progress: { unit: 'subjects', count: 3, goal: 5 },
  });
  expect(await counted.at()).toMatchObject({ progress: { count: 2, goal: 5 } });
  expect(await open.at()).toMatchObject({ progress: null, is_done: false });

  await own.send(ciphers('web'));
  expect(await open.at()).toMatchObject({
    progress: { unit: 'open_items', count: 1, goal: 0 },
    is_done: false,
  });
  await own.removeCheck(own.open);
  expect(await open.at()).toMatchObject({ progress: null, is_done: false });

  clock.advance({ days: 3 });
  await own.send(course());
  expect(await share.at()).toMatchObject({ progress: { count: 5, is_stale: true }, is_done: false });
  await own.send(drill('Tom'));
  expect(await share.at()).toMatchObject({ is_done: true });
  expect(await share.at(other)).toMatchObject({ progress: null, is_done: false });

  const quest = { title: 'New', description: 'Soon', score: 1, api: own.id };
  expect(await codeOf('POST', '/quests', { ...quest, value: own.open })).toBe('unknown_quest_criterion');
  await own.remove();
  expect(await codeOf('POST', '/quests', { ...quest, value: own.share })).toBe('unknown_quest_criterion');
  await admin.patch(`/quests/${counted.pid}`, { ...quest, category: own.counted, value: own.counted });
  expect(await counted.at()).toMatchObject({
    title: 'New',
    value: own.counted,
    progress: null,
    is_done: false,
  });
});

test('a task earns only what is fixed, takes back a person who fails again, and ends with its source', async () => {
  const own = await sourceWith(course('Ana', 'Ben', 'Cleo'), drill('Dev'));
  const terms = { propertyPid: hotel.pid, assignee: manager.user.id };
  const [[ana], [count]] = [await idsOf('Ana'), await idsOf('')];
  const { task } = await admin.post('/tasks', {
    ...terms,
    finding_ids: await idsOf('Ana', 'Ben', 'Cleo', ''),
  });
  const read = async () => (await admin.get(`/tasks/${task.pid}`)).task;
  const anaIn = ({ findings }) => findings.find(({ id }) => id === ana);
  // Each person is a fifth of the course's 75 points, or of the drill's 25.
  expect(task.promised_points).toBeCloseTo(50);
  expect((await admin.send('POST', '/tasks', { ...terms, finding_ids: [count] })).body.message).toContain(
    'on Drill is',
  );

  await manager.post(`/tasks/${task.pid}/claims`, { finding_ids: [ana], is_done: true });
  await own.send(drill('Dev'));
  expect(anaIn(await read()).state).toBe('waiting');
  await own.send(course('Ana', 'Ben', 'Cleo'));
  expect(anaIn(await read()).state).toBe('still_found');

  // Ben has merely left.
  await own.send([...results('Course', [], ['Ana', 'Cleo']), ...drill()]);
  expect(await read()).toMatchObject({
    status: 'done',
    done_points: expect.closeTo(35),
    counts: { fixed: 3 },
  });
  await own.send(course('Ana'));
  const reopened = await read();
  expect(reopened).toMatchObject({ status: 'open', done_points: expect.closeTo(20) });
  expect(anaIn(reopened)).toMatchObject({ has_come_back: true, state: 'to_do' });

  await admin.post(`/findings/${anaIn(reopened).pid}/acknowledge`, { note: 'On leave' });
  await own.remove();
  const ended = await read();
  expect(ended).toMatchObject({ status: 'done', done_points: expect.closeTo(20) });
  expect(anaIn(ended)).toMatchObject({ closed_as: 'unlinked', acknowledged: { note: 'On leave' } });
  const totals = ['academie', 'drill', ana, 'ciphers', 'tom'].map(
    async (text) => (await admin.get(`/tasks?search=${text}`)).total,
  );
  expect(await Promise.all(totals)).toEqual([1, 1, 1, 0, 0]);
});

test("a campaign goes stale by its source's days, and deleting its check earns no bonus", async () => {
  const own = await sourceWith(course('Ana', 'Ben'), drill());
  const fields = { name: 'Catch up', query: `criterion=${own.share}`, due_on: '2026-12-31', bonus: 2 };
  const { campaign } = await admin.post('/campaigns', fields);
  const read = async () => (await admin.get(`/campaigns/${campaign.pid}`)).campaign;
  await own.send(course('Ben'));
  clock.advance({ days: 2 });
  expect((await read()).hotels).toMatchObject([{ stale_sources: [] }]);
  clock.advance({ days: 1 });
  expect((await read()).hotels).toMatchObject([{ stale_sources: [own.id] }]);

  await own.removeCheck(own.share);
  expect(await read()).toMatchObject({
    counts: { open: 0, fixed: 1, went_away: 1 },
    hotels: [{ has_earned_bonus: false }],
  });
});

test('disputes outlast imports, and those that wait close with their finding, check or source', async () => {
  const rows = [...course('Ana', 'Ben', 'Cleo', 'Dev'), ...ciphers('web')];
  const own = await sourceWith(rows);
  const [ana, cleo, dev, web] = [
    await dispute('Ana'),
    await dispute('Cleo'),
    await dispute('Dev'),
    await dispute('web'),
  ];
  const risk = await dispute('Ben', { kind: 'accepted_risk', expires_on: '2027-01-01' });
  const before = await overall();
  await risk.decide('upheld');
  await ana.decide('upheld');
  await own.send(rows);
  // A fifth of 30 in 50.
  expect(await overall()).toBeCloseTo(before + 12);
  expect(await fixList()).toMatchObject({ accepted: 1, fixes: { length: 3 } });
  await ana.decide('revoked');
  expect(await overall()).toBe(before);
  expect(await idsOf('Ana')).toEqual([ana.finding_id]);

  const closed = { status: 'expired', closed_on: today() };
  await own.send(course('Ana', 'Ben', 'Dev'));
  expect([await cleo.read(), await web.read()]).toMatchObject([closed, { status: 'waiting' }]);
  await own.removeCheck(own.open);
  expect([await web.read(), await dev.read()]).toMatchObject([closed, { status: 'waiting' }]);
  const again = await dispute('Ana');
  await again.decide('upheld');
  await own.remove();
  expect(await dev.read()).toMatchObject(closed);
  await again.decide('revoked');

  const found = ['academie', 'course', dev.finding_id, 'ciphers', ana.finding_id].map(
    async (text) => !!(await dev.read(`search_in=all&search=${text}`)),
  );
  expect(await Promise.all(found)).toEqual([true, true, true, false, false]);
});
