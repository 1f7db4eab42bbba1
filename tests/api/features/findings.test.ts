import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FINDING_GROUPINGS } from '#contract/calls/findings.ts';
import { SEVERITIES } from '#contract/catalogue/index.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { addDays, DAY_MS, daysBetween } from '#server/platform/time/calendar.ts';
import { inventSpells } from '#tests/support/invented-ledger.ts';
import { startTestServer } from '#tests/support/test-server.ts';

// There it is already the 18th, and still the 17th in UTC.
const server = await startTestServer({
  env: { POSTURE_TIME_ZONE: 'Pacific/Auckland' },
  now: '2026-06-17T14:00:00Z',
});
const { admin, clock } = server;
const { db, calendar } = server.services;
const TODAY = '2026-06-18';

const north = await admin.createHotel('NRD', { name: 'Zénith', tags: { Region: 'North' } });
const south = await admin.createHotel('STH', { name: 'Azur', tags: { Region: 'South' } });
const cape = await admin.createHotel('CPX', { name: 'Marina', tags: { Region: 'South' } });
const manager = await server.userOf('NRD,STH', { firstname: 'Quentin' });

const spells = inventSpells(200, [north.pid, south.pid, cape.pid], clock.now(), calendar);
await insertMany(
  db,
  'findings',
  spells.map(({ row }) => row),
);

/** Every third open spell is an accepted risk since the 10th. On the 15th half of those ran out, and a quarter were revoked. */
const acceptances = spells
  .filter(({ row }) => !row.closed_at && row.id % 3 === 0)
  .map(({ row: { id, property_id, source, key, criterion } }) => ({
    id,
    property_id,
    source,
    criterion,
    finding_key: key,
    subject: '',
    detail: '',
    kind: 'accepted_risk',
    reason: 'Replaced soon',
    asked_by: manager.user.pid,
    asked_at: calendar.startOf('2026-06-09'),
    found_on: '2026-06-09',
    expires_on: id % 2 ? '2026-06-15' : '2026-12-01',
    ...(id % 4
      ? { status: 'upheld', upheld_at: null, decided_at: calendar.startOf('2026-06-10') }
      : {
          status: 'revoked',
          upheld_at: calendar.startOf('2026-06-10'),
          decided_at: calendar.startOf('2026-06-15'),
        }),
  }));
await insertMany(db, 'disputes', acceptances);

/** A spell as it stood at the end of a day. */
function stateOn(day: string, { row, category, answers }: (typeof spells)[number]) {
  const isBy = (instant: Date | null) => instant !== null && calendar.dayOf(instant) <= day;
  const { severity, due_on } = row.regraded_at && !isBy(row.regraded_at) ? row.earlier_grades[0] : row;
  const isOpen = isBy(row.opened_at) && !isBy(row.closed_at);
  const isAccepted = acceptances.some(
    ({ id }) => id === row.id && day >= '2026-06-10' && (day < '2026-06-15' || id % 4 === 2),
  );
  const age = isOpen
    ? daysBetween(calendar.dayOf(row.opened_at), day)
    : Math.floor((Number(row.closed_at) - Number(row.opened_at)) / DAY_MS);
  const isOverdue = isOpen && due_on !== null && due_on < day && !isAccepted;
  return { ...row, category, answers, severity, due_on, isOpen, isOverdue, age };
}

/** What each filter means, written apart from the server's SQL. */
const MEANINGS = {
  as_of: (spell) => spell.isOpen,
  status: (spell, status) => status === 'all' || spell.isOpen === (status === 'open'),
  hotel: (spell, hotel) => spell.property_id === hotel,
  tag: (spell) => spell.property_id !== north.pid,
  source: (spell, source) => spell.source === source,
  category: (spell, category) => spell.category === category,
  criterion: (spell, criterion) => spell.answers.includes(criterion),
  severity: (spell, severity) => spell.severity === severity,
  overdue: (spell, overdue) => spell.isOverdue === overdue,
  min_age: (spell, days) => spell.age >= days,
  max_age: (spell, days) => spell.age <= days,
  machine: (spell, machine) => spell.machine === machine,
  application: (spell, application) => spell.application === application,
  search: (spell, search) => spell.subject.includes(search),
};

const expected = (filters) =>
  spells
    .map((spell) => stateOn(filters.as_of ?? TODAY, spell))
    .filter((spell) =>
      Object.entries({ status: 'open', ...filters }).every(([name, value]) => MEANINGS[name](spell, value)),
    )
    .toSorted(
      (one, other) =>
        SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity) ||
        (one.cap ?? 100) - (other.cap ?? 100) ||
        Number(other.opened_at) - Number(one.opened_at) ||
        other.id - one.id,
    );

const list = (query, client = admin) => client.get(`/findings?${new URLSearchParams(query)}`);
const groupsOf = (query, client = admin) => client.get(`/findings/groups?${new URLSearchParams(query)}`);
const pidsOf = ({ findings }) => findings.map(({ pid }) => pid);

const CHOICES = {
  hotel: [north.pid, south.pid],
  tag: ['Region:South'],
  source: ['sentinelOne', 'fortinet'],
  category: ['threats-category', 'threats', 'application-risk-level', 'group-7'],
  criterion: ['ransomware', 'notResolved', 'critical', 'high', 'group-7'],
  severity: SEVERITIES,
  overdue: [true, false],
  min_age: [4, 12],
  max_age: [12, 25],
  machine: [`${south.pid}.2`],
  application: ['Zip 100%'],
  search: ['PC-1'],
};
const TIMES = [
  {},
  { status: 'all' },
  { status: 'closed' },
  ...[0, 2, 3, 4, 8, 9, 20].map((age) => ({ as_of: addDays(TODAY, -age) })),
];
const ONE_FILTER = Object.entries(CHOICES).flatMap(([name, values]) =>
  values.map((value) => ({ [name]: value })),
);

const someFilters = fc
  .tuple(fc.constantFrom(...TIMES), fc.shuffledSubarray(ONE_FILTER, { minLength: 1, maxLength: 3 }))
  .map(([time, filters]) => Object.assign({}, time, ...filters))
  .filter(({ status, overdue }) => !(status === 'closed' && overdue));

describe('the list', () => {
  test('holds what its filters say, as it was on the day, within the caller’s rights', async () => {
    const alone = [...TIMES, ...ONE_FILTER, ...TIMES.slice(3).map((time) => ({ ...time, overdue: true }))];
    for (const filters of alone) expect(expected(filters), JSON.stringify(filters)).not.toEqual([]);

    const property = fc.asyncProperty(someFilters, fc.boolean(), async (filters, isManager) => {
      const client = isManager ? manager : admin;
      const { findings, total } = await list(filters, client);
      const wanted = expected(filters).filter(({ property_id }) => !isManager || property_id !== cape.pid);
      expect(findings.map(({ pid, severity, due_on }) => [pid, severity, due_on])).toEqual(
        wanted.map(({ id, severity, due_on }) => [id, severity, due_on]),
      );
      expect(total).toBe(wanted.length);
      expect(findings.map(({ was_overdue }) => was_overdue)).toEqual(
        wanted.map(({ isOverdue }) => (filters.as_of < TODAY ? isOverdue : undefined)),
      );
      expect(await list({ ...filters, limit: 3, offset: 1 }, client)).toMatchObject({
        findings: findings.slice(1, 4),
        total,
      });
    });
    const examples = alone.map((filters): [object, boolean] => [filters, false]);
    await fc.assert(property, { seed: 1, numRuns: examples.length + 50, examples, endOnFailure: true });
  });

  test.each(['severity', '-severity', 'opened_at', '-closed_at', 'due_on', 'hotel', '-subject', 'criterion'])(
    'by %s, its pages neither repeat nor skip a finding',
    async (sort) => {
      const pages = await Promise.all(
        [0, 70, 140].map((offset) => list({ status: 'all', sort, limit: 70, offset })),
      );
      expect(pages.map(({ total }) => total)).toEqual([200, 200, 200]);
      expect(new Set(pages.flatMap(pidsOf)).size).toBe(200);
    },
  );

  test('a past day’s pages follow that day’s severities', async () => {
    const as_of = '2026-06-14';
    const wanted = expected({ as_of }).map(({ id }) => id);
    const pages = await Promise.all([0, 15, 30, 90].map((offset) => list({ as_of, limit: 15, offset })));
    expect(pages.flatMap(pidsOf)).toEqual([...wanted.slice(0, 45), ...wanted.slice(90, 105)]);
    expect(pages.map(({ total }) => total)).toEqual(pages.map(() => wanted.length));
    expect(pidsOf(await list({ as_of, limit: 15 }, manager))).toEqual(
      expected({ as_of })
        .filter(({ property_id }) => property_id !== cape.pid)
        .map(({ id }) => id)
        .slice(0, 15),
    );
  });

  test('a past day has what opened by its end, however long before', async () => {
    // The index's periods begin in 2020, and one turns at midnight UTC on 29 May 2026.
    const openings = ['1965-01-01', '2020-01-01', '2025-12-31', '2026-05-28T23:59:59.999Z', '2026-05-29'];
    const rows = openings.map((opening, nth) => ({
      ...spells[0].row,
      id: 1000 + nth,
      key: `old-${nth}`,
      machine: 'old',
      opened_at: new Date(opening),
      closed_at: calendar.startOf('2026-06-01'),
      closed_as: 'fixed',
    }));
    await insertMany(db, 'findings', rows);
    onTestFinished(() => db.deleteFrom('findings').where('machine', '=', 'old').execute());

    const days = ['2019-06-01', '2020-01-01', '2026-05-28', '2026-05-29', '2026-05-31', '2026-06-01'];
    const lists = await Promise.all(days.map((as_of) => list({ as_of, machine: 'old' })));
    expect(lists.map(({ total }) => total)).toEqual([1, 2, 3, 5, 5, 0]);
  });

  test('sorts names as people read them', async () => {
    const inOrder = async (sort, nameOf) => [...new Set((await list({ sort })).findings.map(nameOf))];
    expect(await inOrder('hotel', ({ hotel }) => hotel.name)).toEqual(['Azur', 'Marina', 'Zénith']);
    expect(await inOrder('subject', ({ subject }) => subject)).toEqual([
      'Badge policy',
      'Gate',
      'Lobby',
      'PC-2',
      'PC-10',
    ]);
  });

  test.each([
    [{ as_of: '2026-06-19' }, 400, 'findings_of_future_day'],
    [{ as_of: '2026-06-01', status: 'closed' }, 400, 'closed_findings_as_of'],
    [{ overdue: 'true', status: 'closed' }, 400, 'closed_findings_overdue'],
    [{ min_age: '8', max_age: '7' }, 400, 'ages_out_of_order'],
    [{ criterion: 'ransomwear' }, 400, 'no_such_finding_criterion'],
    [{ category: 'group-x' }, 400, 'no_such_finding_category'],
    [{ hotel: '999' }, 404, 'no_such_property'],
  ])('refuses %j, which would otherwise look like good news', async (query, status, code) => {
    const answer = await admin.send('GET', `/findings?${new URLSearchParams(query)}`);
    expect(answer).toMatchObject({ status, body: { code } });
  });

  test('refuses a hotel beyond the caller’s rights', async () => {
    const answer = await manager.send('GET', `/findings?hotel=${cape.pid}`);
    expect(answer).toMatchObject({ status: 403, body: { code: 'not_your_hotel' } });
  });
});

describe('groups', () => {
  test.each(FINDING_GROUPINGS)('by %s, every count equals its list', async (by) => {
    const requests = [
      {},
      { criterion: 'ransomware', status: 'all' },
      { as_of: '2026-06-14' },
      ...fc.sample(someFilters, { seed: 2, numRuns: 8 }),
    ];
    for (const [nth, request] of requests.entries()) {
      const client = nth % 2 ? manager : admin;
      const within = (filters) =>
        expected(filters).filter((spell) => client === admin || spell.property_id !== cape.pid);
      const { groups, total, ungrouped } = await groupsOf({ ...request, by }, client);
      const lists = groups.map(({ filters }) => within({ ...request, ...filters }));

      expect(groups).toMatchObject(
        lists.map((listed) => ({
          count: listed.length,
          urgent: listed.filter(({ isOpen, severity }) => isOpen && severity === 'urgent').length,
          overdue: listed.filter(({ isOverdue }) => isOverdue).length,
          hotels: new Set(listed.map(({ property_id }) => property_id)).size,
        })),
      );
      expect(total).toBe(groups.length);
      expect(new Set(lists.flat().map(({ id }) => id)).size + ungrouped).toBe(within(request).length);
    }
  });

  test('have names, and are paged with the largest first', async () => {
    const machines = await groupsOf({ by: 'machine', hotel: south.pid, sort: 'name' });
    expect(machines.groups).toMatchObject([
      { name: 'PC-2', hotel_name: 'Azur' },
      { name: 'PC-10', hotel_name: 'Azur' },
    ]);
    expect((await groupsOf({ by: 'criterion', source: 'manualEntries' })).groups).toMatchObject([
      { name: 'Badge policy' },
    ]);

    const { groups } = await groupsOf({ by: 'criterion' });
    const counts = groups.map(({ count }) => count);
    expect(counts).toEqual(counts.toSorted((one, other) => other - one));
    expect(await groupsOf({ by: 'criterion', limit: 2, offset: 2 })).toMatchObject({
      groups: groups.slice(2, 4),
      total: 8,
    });
    expect(await groupsOf({ by: 'criterion', limit: 2, offset: 20 })).toMatchObject({ groups: [], total: 8 });
  });
});

describe('a search', () => {
  test.each([
    ['RANSOMWARE', { criterion: 'ransomware' }],
    ['rancongiciel', { criterion: 'ransomware' }],
    ['not encrypted', { criterion: 'diskNotEncrypted' }],
    ['chiffré', { criterion: 'diskNotEncrypted' }],
    ['encryption', { criterion: 'diskNotEncrypted' }],
    ['high-risk', { criterion: 'high' }],
    ['botnet', { source: 'dnsFilter' }],
    ['saisies manuelles', { source: 'manualEntries' }],
    ['urgent', { severity: 'urgent' }],
    ['zenith', { hotel: north.pid }],
    ['cpx', { hotel: cape.pid }],
    ['invoice', { criterion: 'notResolved' }],
    ['editeur', { application: 'Éditeur_PDF' }],
    ['%', { application: 'Zip 100%' }],
    ['r_p', { application: 'Éditeur_PDF' }],
  ])('for “%s” finds those of %j', async (search, filters) => {
    const wanted = expected({ ...filters, status: 'all' }).map(({ id }) => id);
    expect(wanted).not.toEqual([]);
    expect(pidsOf(await list({ search, status: 'all' }))).toEqual(wanted);
  });

  test('finds a finding by its id, its note and who wrote that, and by the end of a very long text', async () => {
    const [noted, long] = expected({ hotel: cape.pid });
    const change = (id: number, values) =>
      db.updateTable('findings').set(values).where('id', '=', id).execute();
    await change(noted.id, {
      acknowledged_by: manager.user.pid,
      acknowledged_at: clock.now(),
      acknowledged_note: 'Isolé du réseau',
    });
    // It must not compress, to be too long for an index.
    const noise = fc.sample(fc.uuid(), { seed: 3, numRuns: 200 }).join(' ');
    await change(long.id, { detail: `${noise} Épilogue` });

    for (const search of ['isole du', 'quentin', `${noted.source}:${noted.key}`])
      expect(pidsOf(await list({ search }))).toEqual([noted.id]);
    expect(pidsOf(await list({ search: 'epilogue' }))).toEqual([long.id]);
    expect((await list({ search: 'epilogue' }, manager)).total).toBe(0);
  });
});
