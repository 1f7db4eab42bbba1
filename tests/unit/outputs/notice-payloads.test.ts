import { AdaptiveCard, SerializationContext, Versions } from 'adaptivecards';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { WEBHOOK_EVENTS, WEBHOOK_KINDS } from '#contract/calls/webhooks.ts';
import { narrow } from '#server/outputs/notices/notice.ts';
import { payloadOf, testPayloadOf } from '#server/outputs/notices/payload.ts';
import { translator, translatorWith } from '#server/platform/translation/translate.ts';

const at = '2026-03-02T09:00:00.000Z';
const english = { t: translator('en'), publicUrl: 'https://posture.example.com', timeZone: 'UTC' };
const audiences = [english, { t: translator('fr'), publicUrl: null, timeZone: 'Europe/Paris' }];

/** A notice in which every text that a user or a vendor can write is `text`. */
function noticeOf(event, text = 'Willow', count = 1, more = {}) {
  const named = { source: 'sentinelOne', criterion: 'notResolved', subject: `${text}1`, detail: text };
  const finding = { ...named, pid: 7, machine: 'm/1', cap: 40 };
  const dispute = { pid: 3, kind: 'accepted_risk', reason: text, asked_by: text, expires_on: '2026-03-09' };
  const source = { source: 'sentinelOne', last_data_at: at };
  const details = {
    'finding.urgent': { finding },
    'finding.recovered': { finding, outcome: 'fixed', urgent_left: 0 },
    'cap.started': { score: 40, cap: 40 },
    'cap.lifted': { score: 81.26, cap: 40, outcome: 'fixed', urgent_left: 0 },
    'score.dropped': { score: 70, before: 85.5 },
    'score.recovered': { score: 85, before: 85.5 },
    'source.stale': source,
    'source.recovered': source,
    'dispute.opened': { dispute, finding: named },
    'task.overdue': { task: { pid: 5, assignee_name: text, due_on: '2026-03-01', open_findings: 2 } },
    'risk.expiring': { dispute, finding: named },
  }[event];
  const items = Array.from({ length: count }, (_, index) => ({
    hotel: { pid: (index % 150) + 1, name: text },
    ...details,
    ...more,
  }));
  return { event, at, items };
}

const cardOf = (notice, audience = english) => payloadOf('teams', notice, audience).attachments[0].content;
const cardLines = ({ body }) =>
  body.map(({ text, inlines }) => text ?? inlines.map((run) => run.text).join(''));
const slackTexts = ({ blocks }) => blocks.flatMap(({ text, elements }) => text ?? elements);
const unescaped = (text) => text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
const bytesOf = (payload) => Buffer.byteLength(JSON.stringify(payload));

const staleOwnSource = (name) => ({
  notice: noticeOf('source.stale', 'Willow', 1, { source: 'custom:1' }),
  audience: { ...english, t: translatorWith([{ id: 'custom:1', name, checks: [] }])('en') },
});

const MARKUP = [
  '<!channel>',
  '@here',
  '<@U1>',
  '[x](y)',
  '*b*',
  '<at>x</at>',
  '{{DATE(2020-01-01T00:00:00Z)}}',
  ':emoji:',
  'https://evil.example',
  'evil.example',
  '&lt;',
  '$t(notices.open)',
  '{{day}}',
];

describe.each(MARKUP)('a name such as %s stays text', (name) => {
  const notices = WEBHOOK_EVENTS.map((event) => noticeOf(event, name));
  /** The lines of a harmless name, with this one in its place. */
  const expectedLine = (event) => cardLines(cardOf(noticeOf(event, '§')))[1].replaceAll('§', () => name);

  test('in Slack', () => {
    for (const notice of notices) {
      const payload = payloadOf('slack', notice, english);
      const [title, line, ...rest] = slackTexts(payload);
      expect(line).toMatchObject({ type: 'plain_text', emoji: false });
      expect(line.text).not.toMatch(/[<>]/);
      expect(unescaped(line.text)).toBe(expectedLine(notice.event));
      expect(payload.text).toBe(title.text);
      expect(unescaped(JSON.stringify([title, ...rest]))).not.toContain(name);
    }
  });

  test('in Teams', () => {
    for (const notice of notices) {
      const card = cardOf(notice);
      const [title, line, ...rest] = card.body;
      expect(cardLines(card)[1]).toBe(expectedLine(notice.event));
      for (const run of line.inlines) {
        expect(run.type).toBe('TextRun');
        expect(run.text).not.toMatch(/\{\{DATE|<\/?at>/);
      }
      expect(JSON.stringify([title, rest, card.actions])).not.toContain(name);
    }
  });

  test("in a title, as an own source's", () => {
    const { notice, audience } = staleOwnSource(name);
    const title = `${name} is stale at one hotel`;
    const slack = payloadOf('slack', notice, audience);
    expect(slack.text).toBe('Source stale · Willow');
    expect(slack.blocks[0].text).toMatchObject({
      type: 'plain_text',
      text: expect.not.stringMatching(/[<>]/),
    });
    expect(unescaped(slack.blocks[0].text.text)).toBe(title);

    const card = cardOf(notice, audience);
    expect(cardLines(card)[0]).toBe(title);
    for (const run of card.body[0].inlines)
      expect(run).toMatchObject({ type: 'TextRun', text: expect.not.stringMatching(/\{\{DATE|<\/?at>/) });
  });
});

test('whatever the names and the count, each payload is within its limits, and counts what it leaves out', () => {
  const piece = fc.constantFrom('𝕏', '&', '"', '\n', '\u0000', 'é', '<at>', '{{TIME', 'Inn ');
  const name = fc.tuple(piece, piece, fc.integer({ min: 1, max: 500 })).map(([a, b, n]) => (a + b).repeat(n));
  const count = fc.constantFrom(1, 15, 16, 150, 500);
  const event = fc.constantFrom(...WEBHOOK_EVENTS);
  const examples = [
    ['dispute.opened', '𝕏'.repeat(500), 500],
    ['dispute.opened', '&'.repeat(1000), 500],
    ['dispute.opened', '<at>'.repeat(250), 500],
  ];

  fc.assert(
    fc.property(event, name, count, (type, text, total) => {
      const notice = noticeOf(type, text, total);
      const [slack, teams, json] = ['slack', 'teams', 'json'].map((kind) => payloadOf(kind, notice, english));

      expect(slack.blocks.length).toBeLessThanOrEqual(50);
      expect(slack.blocks[0].text.text.length).toBeLessThanOrEqual(150);
      for (const object of slackTexts(slack)) expect(object.text).toMatch(/^.{1,3000}$/);
      expect(bytesOf(teams)).toBeLessThan(28_000);
      expect(bytesOf(json)).toBeLessThanOrEqual(100_000);
      expect(json.data).toMatchObject({
        total,
        hotels: Math.min(total, 150),
        omitted: total - json.data.items.length,
      });

      const card = teams.attachments[0].content;
      const listed = card.body.slice(1).filter((block) => block.inlines).length;
      const counted = /(\d+) more/.exec(cardLines(card).join())?.[1] ?? 0;
      expect(listed).toBeGreaterThan(0);
      expect(listed + Number(counted)).toBe(total);
      expect(cardLines(card).every((line) => line.isWellFormed())).toBe(true);
    }),
    { seed: 28, numRuns: 15, examples },
  );
});

test.each([
  ['Staff training', 'header'],
  ['&'.repeat(100), 'section'],
])('a title about the source %s is a Slack %s, since a header holds 150 characters', (name, type) => {
  const { notice, audience } = staleOwnSource(name);
  expect(payloadOf('slack', notice, audience).blocks[0].type).toBe(type);
});

test("every card is worded, and Microsoft's parser takes it as version 1.2 without a complaint", () => {
  const cards = audiences.flatMap((audience) => [
    testPayloadOf('teams', { ...audience, at }).attachments[0].content,
    ...WEBHOOK_EVENTS.flatMap((event) => [1, 20].map((n) => cardOf(noticeOf(event, 'Inn', n), audience))),
  ]);
  for (const json of cards) {
    const [card, context] = [new AdaptiveCard(), new SerializationContext(Versions.v1_2)];
    card.parse(json, context);
    expect(context.eventCount).toBe(0);
    expect(card.validateProperties().validationEvents).toEqual([]);
    expect(card.getItemCount()).toBe(json.body.length);
    expect(cardLines(json).join()).not.toMatch(/notices\.|\{\{|\$t|undefined|NaN/);
  }
});

describe('a recovery', () => {
  const told = (event, more, extra = {}) => {
    const card = cardOf({ ...noticeOf(event, 'Willow', 1, more), ...extra });
    return { color: card.body[0].inlines[0].color, text: cardLines(card).join('\n') };
  };

  test('is good news when a finding is fixed and nothing urgent is left', () => {
    expect(told('finding.recovered')).toEqual({
      color: 'good',
      text: 'An urgent finding is fixed\nWillow · Unresolved threat on Willow1 (Willow) · fixed\nAs of 02/03/2026 09:00 UTC.',
    });
  });

  test.each(['retired', 'unlinked', 'false_positive', 'faded', 'downgraded'])(
    'is no fix if %s',
    (outcome) => {
      for (const event of ['finding.recovered', 'cap.lifted']) {
        const { color, text } = told(event, { outcome });
        expect(color).toBe('default');
        expect(text.replace('not known to be fixed', '')).not.toContain('fixed');
      }
    },
  );

  test("says when it was true, in the group's time zone, since it may be sent days later", () => {
    const payload = payloadOf('slack', noticeOf('cap.lifted'), audiences[1]);
    expect(slackTexts(payload).at(-1).text).toMatch(/^Situation au 02\/03\/2026 10:00 /);
  });

  test('says what is still wrong', () => {
    for (const event of ['finding.recovered', 'cap.lifted'])
      expect(told(event, { urgent_left: 2 })).toEqual({
        color: 'default',
        text: expect.stringContaining('the hotel still has 2 urgent findings'),
      });
    expect(told('source.recovered', {}, { stillStale: [8, 9] })).toEqual({
      color: 'default',
      text: expect.stringContaining('still stale at 2 other hotels'),
    });
  });

  test('says so even of hotels that it has no room for', () => {
    const notice = noticeOf('finding.recovered', 'Inn', 20);
    notice.items[19].urgent_left = 1;
    expect(cardLines(cardOf(notice))).toContain('One of these hotels still has urgent findings.');
  });
});

test("a notice narrowed to some hotels counts no other's", () => {
  const notice = { ...noticeOf('source.recovered', 'Inn', 3), stillStale: [8, 9] };
  expect(payloadOf('json', narrow(notice, [2, 9]), english).data).toMatchObject({
    total: 1,
    still_stale: 1,
    items: [{ hotel: { pid: 2 } }],
  });
  expect(narrow(notice, [9])).toBeUndefined();
});

test("a message links to its subject if the server has an address, and Slack's notification names the hotel", () => {
  const urlOf = (event, count) => payloadOf('json', noticeOf(event, 'Inn', count), english).data.url;
  expect([urlOf('finding.urgent', 1), urlOf('finding.urgent', 2), urlOf('task.overdue', 1)]).toEqual(
    ['/machines/m%2F1', '/attention', '/tasks/5'].map((path) => english.publicUrl + path),
  );

  const notice = noticeOf('cap.started', 'Bed & Böard');
  expect(payloadOf('slack', notice, audiences[1]).text).toBe(
    'Le score d’un hôtel est plafonné · Bed &amp; Böard',
  );
  for (const kind of WEBHOOK_KINDS) {
    const [linked, unlinked] = audiences.map((audience) => JSON.stringify(payloadOf(kind, notice, audience)));
    expect(linked).toContain('https://posture.example.com/dashboard?hotel=1');
    expect(unlinked).not.toContain('/dashboard');
  }
});
