import { describe, expect, test } from 'vitest';
import { wordDigest } from '#server/outputs/digest/words.ts';
import { mailText, writerFor } from '#server/outputs/mail/text.ts';
import { wordStories } from '#server/outputs/task-mail/activity-words.ts';
import { createCalendar } from '#server/platform/time/calendar.ts';
import { translator, translatorWith } from '#server/platform/translation/translate.ts';

const writer = writerFor(
  { settings: { publicUrl: null }, calendar: createCalendar('UTC') },
  'en',
  translator,
);
const asMail = ({ subject, paragraphs }) => ({ subject, text: mailText(paragraphs, []) });
const many = (length, make) => Array.from({ length }, (_, index) => make(index + 1));
const hotel = (pid) => ({ pid, name: `Hotel ${pid}` });

const finding = (number, fields = {}) => ({
  source: 'sentinelOne',
  criterion: 'diskNotEncrypted',
  subject: `PC-${number}`,
  machine: String(number),
  detail: '',
  severity: 'medium',
  state: 'to_do',
  cap: null,
  ...fields,
});

const story = (pid, topic, fields = {}) => ({
  news: [{ topic, by: 'Ana', text: '' }],
  hasChecklist: topic === 'assigned',
  task: {
    pid,
    hotel: hotel(pid),
    campaign: null,
    assignee_name: 'Tom',
    due_on: '2026-07-01',
    note: '',
    promised_points: 2,
    done_points: 0,
    overall_before: null,
    promised_overall: null,
    ended_overall: null,
    counts: { total: 1, open: 1, waiting: 0, fixed: 0 },
    ...fields,
  },
});

const mailOf = async (stories, findings) => asMail(await wordStories(writer, stories, async () => findings));

describe("a task's mail", () => {
  test('of 5,000 findings lists the most severe 200, and has the steps of those that it leaves out', async () => {
    const findings = [
      finding(0, { criterion: 'low', severity: 'low' }),
      ...many(4998, finding),
      finding(4999, { criterion: 'notResolved', severity: 'urgent', detail: `a\nb${'c'.repeat(1000)}` }),
    ];
    const { text } = await mailOf([story(1, 'assigned')], findings);
    const items = text.match(/^\[ ].*/gm);
    expect(items).toHaveLength(200);
    expect(items[0]).toMatch(/^\[ ] Resolve the open threats: a bc{100,160}… \(URGENT\)$/);
    expect(text).toContain('4,800 more findings are not listed here');
    expect(text).toContain('Update or remove low-risk applications\n1. ');
  });

  test("of a campaign says its terms and steps once, and shares the checklist's room", async () => {
    const terms = { campaign: { pid: 1, name: 'Disks' }, note: 'Before the audit' };
    const { subject, text } = await mailOf(
      many(60, (pid) => story(pid, 'assigned', terms)),
      many(5, finding),
    );
    expect(subject).toBe('60 new tasks (Disks), due 1 Jul');
    for (const once of ['by Ana', 'Before the audit', 'BitLocker']) expect(text.split(once)).toHaveLength(2);
    expect(text.match(/^TASK /gm)).toHaveLength(50);
    expect(text.match(/^\[ ]/gm)).toHaveLength(200);
    expect(text).toContain('10 more tasks are not listed here');
  });

  test.each([
    [1, 'fixed', 'is done', 'every finding is fixed'],
    [0, 'unlinked', 'ended with nothing fixed', '1 earned nothing: its site was unlinked'],
  ])('with %i fixed, closed as %s, says that it %s', async (fixed, closed_as, subject, words) => {
    const done = story(1, 'done', { counts: { total: 1, open: 0, waiting: 0, fixed } });
    expect(await mailOf([done], [finding(1, { state: 'closed', closed_as })])).toEqual({
      subject: `Task 1 at Hotel 1 ${subject}`,
      text: expect.stringContaining(words),
    });
  });
});

test("a task's mail gives 40 sets of an own source's steps, and speaks of no site", async () => {
  const checks = many(50, (pid) => ({ id: `share-${pid}`, name: `Check ${pid}`, steps: `Step ${pid}` }));
  const t = translatorWith([{ id: 'custom:1', name: 'Academy', checks }])('en');
  const textOf = async (told, fields) => {
    const findings = checks.map(({ id }) => finding(1, { source: 'custom:1', criterion: id, ...fields }));
    return asMail(await wordStories({ ...writer, t }, [told], async () => findings)).text;
  };
  const assigned = await textOf(story(1, 'assigned'), {});
  expect(assigned.match(/^1\. Step/gm)).toHaveLength(40);
  expect(assigned).toContain('The task’s page has the steps for the rest.');
  expect(await textOf(story(1, 'done'), { state: 'closed', closed_as: 'unlinked' })).toContain(
    '50 earned nothing: their results or their check were removed',
  );
});

describe('the digest', () => {
  const WATCHED = { open_hotels: 20, unscored: [], missing_sources: [], missing_agents: [] };
  const GOOD_NEWS = /Nothing is urgent|No finding is overdue|No hotel is down|Every expected source/g;
  const digestOf = (fields) =>
    asMail(
      wordDigest(writer, {
        today: '2026-06-22',
        week: { first: '2026-06-15', last: '2026-06-21' },
        wholeFrom: '2026-01-01',
        urgent: { total: 0, findings: [] },
        blindSpots: WATCHED,
        warnings: [],
        overdueTasks: [],
        overdueFindings: [],
        drops: [],
        weightFalls: [],
        stale: [],
        fixed: [],
        ...fields,
      }),
    );

  test('gives good news when every hotel is watched', () => {
    const { subject, text } = digestOf({});
    expect(subject).toBe('Monday digest: nothing urgent or overdue');
    expect(text.match(GOOD_NEWS)).toHaveLength(4);
  });

  test.each([
    [
      'a stale source',
      { stale: [{ source: 'fortinet', since: '2026-06-10T10:00:00Z', hotels: [hotel(1)] }] },
    ],
    ['no score', { blindSpots: { ...WATCHED, unscored: [hotel(1)] } }],
    [
      'a missing source',
      { blindSpots: { ...WATCHED, missing_sources: [{ source: 'fortinet', hotels: [hotel(1)] }] } },
    ],
    ['missing agents', { blindSpots: { ...WATCHED, missing_agents: [hotel(1)] } }],
    [
      'vanished agents',
      { warnings: [{ hotel: hotel(1), problem: { code: 'sentinelone_agents_vanished' } }] },
    ],
  ])('gives none when a hotel has %s', (_, fields) => {
    const { subject, text } = digestOf(fields);
    expect(subject).toBe('Monday digest: 1 hotel not fully watched');
    expect(text).toContain('Hotel 1');
    expect(text).not.toMatch(GOOD_NEWS);
  });

  test('gives none when no hotel is open', () => {
    const { subject, text } = digestOf({ blindSpots: { ...WATCHED, open_hotels: 0 } });
    expect(subject).toBe('Monday digest: no open hotel is being watched');
    expect(text).not.toMatch(GOOD_NEWS);
  });

  test('lets no name add a line', () => {
    const problem = { code: 'webhook_failing', values: { name: 'SIEM\n\nURGENT\rAll is well' } };
    expect(digestOf({ warnings: [{ problem }] }).text).toContain('“SIEM URGENT All is well”');
  });

  test('names ten of each list, and counts them all', () => {
    const { subject, text } = digestOf({
      urgent: {
        total: 1200,
        acknowledged: 3,
        findings: many(10, (pid) => finding(pid, { hotel: hotel(pid) })),
      },
      overdueFindings: many(13, (pid) => ({ ...hotel(pid), count: 100 })),
      drops: many(12, (pid) => ({ ...hotel(pid), before: 90, after: 80 })),
    });
    expect(subject).toBe('Monday digest: 1,200 urgent, 1,300 findings overdue, 12 hotels worse');
    expect(text.match(/^- Hotel/gm)).toHaveLength(30);
    expect(text.match(/^- and .*/gm)).toEqual([
      '- and 1,190 more',
      '- and 300 at 3 other hotels',
      '- and 2 more',
    ]);
  });
});
