import { getDocumentProxy } from 'unpdf';
import { describe, expect, test } from 'vitest';
import { totalOf } from '#contract/breakdown.ts';
import { changeBetween, movementOf } from '#server/outputs/board-report/data/movement.ts';
import { defaultTagName } from '#server/outputs/board-report/data/regions.ts';
import { spanOf } from '#server/outputs/board-report/data/span.ts';
import { drawBoardReport } from '#server/outputs/board-report/draw-board-report.ts';
import { wordHeadline } from '#server/outputs/board-report/sections/headline.ts';
import { createFormat } from '#server/outputs/reports/pdf/format.ts';
import { translator } from '#server/platform/translation/translate.ts';
import {
  awkwardHotels,
  boardHotel,
  EVERY_REASON,
  inventBoard,
  type BoardOptions,
} from '#tests/support/invented-board.ts';
import { pagesOf } from '#tests/support/pdf.ts';

const pagesFor = async (...given: Parameters<typeof inventBoard>) =>
  pagesOf(await drawBoardReport(inventBoard(...given), 'en', translator));

test('a running period ends today, and one that has not begun is refused', () => {
  const today = '2026-05-20';
  expect(spanOf({ year: 2026, quarter: 1 }, today)).toMatchObject({ last: '2026-03-31', isRunning: false });
  expect(spanOf({ year: 2026, quarter: 2 }, today)).toMatchObject({ first: '2026-04-01', last: today });
  expect(spanOf({ year: 2026 }, today)).toMatchObject({ first: '2026-01-01', isRunning: true });
  expect(() => spanOf({ year: 2026, quarter: 3 }, today)).toThrow('That period begins on 2026-07-01');
});

describe('what moved', () => {
  test('keeps changes in what is measured apart, and nets the rest by category', () => {
    const risky = { source: 'sentinelOne', kind: 'found' } as const;
    const { real, measuring } = movementOf(
      70,
      [
        { kind: 'weights', points: 3 },
        { ...risky, criterion: 'critical', points: -2 },
        { ...risky, criterion: 'high', kind: 'closed', points: 0.5 },
        { ...risky, criterion: 'trojan', kind: 'closed', false_positive: 'upheld', points: 1 },
      ],
      72.5,
    );
    expect(real).toMatchObject([{ category: 'application-risk-level', points: expect.closeTo(-1.5) }]);
    expect(measuring.map(({ topic }) => topic)).toEqual(['weights', 'falsePositives']);
  });

  test('adds up, as printed, to the change between the printed scores', () => {
    for (let step = 0; step < 200; step++) {
      const reasons = EVERY_REASON.map((reason, index) => ({
        ...reason,
        points: Math.sin(step * 11 + index),
      }));
      const start = 60 + step / 17;
      const end = start + totalOf(reasons);
      const { real, measuring } = movementOf(start, reasons, end);
      const printed = [...real, ...measuring].map(({ points }) => ({ points: Number(points.toFixed(1)) }));
      expect(totalOf(printed)).toBeCloseTo(Number(changeBetween(start, end)));
    }
  });
});

test.each<[string, object, BoardOptions]>([
  ['rose from 75.0 to 80.0, which meets the target of 80.', { change: 5 }, {}],
  ['fell from 82.0 to 79.0, and is below the target of 80.', { score: 79, change: -3 }, {}],
  ['is unchanged at 80.0.', {}, { target: null }],
  ['is 80.0, which meets', { since: '2026-09-30' }, {}],
  [
    '80.0, mostly because what is measured changed.',
    { change: 5 },
    { reasons: [{ kind: 'weights', points: 5 }] },
  ],
  [
    'is unchanged at 80.0, mostly because',
    {},
    {
      reasons: [
        { kind: 'hotels', points: 4 },
        { kind: 'cap', points: -4 },
      ],
    },
  ],
  ['the score of 95.0 is provisional.', { score: 95, coverage: 30, isProvisional: true }, {}],
  ['There is no score for 30 September 2026', { score: null }, {}],
])('the headline says "%s"', (words, hotel, options) => {
  const report = inventBoard([boardHotel(1, hotel)], options);
  const english = { t: translator('en'), format: createFormat('en') };
  expect(wordHeadline(english, { ...report, target: report.trends.target })).toContain(words);
});

test('hotels are compared by Region, or else by the tag that most have, but never by one that they all share', () => {
  const nameFor = (...tags) => defaultTagName(tags.map((own) => ({ tags: own })));
  expect(nameFor({ Brand: 'A', Région: 'N' }, { Brand: 'B', Région: 'S' }, { Brand: 'B' })).toBe('Région');
  expect(nameFor({ Brand: 'A', Tier: '1' }, { Brand: 'B', Tier: '2' }, { Tier: '2' })).toBe('Tier');
  expect(nameFor({ Brand: 'A', Region: 'N' }, { Brand: 'B', Region: 'N' })).toBe('Brand');
  expect(nameFor({ Region: 'N' }, {})).toBeUndefined();
});

test('what is not known is said so, and never counted as 0', async () => {
  const [first, second] = await pagesFor([boardHotel(1)], { wholeFrom: '2026-10-02' });
  expect(first).toContain('This period’s findings are not on record.');
  expect(second).toContain('Urgent – Not known Overdue – Not known');
  expect(second).toContain('only from 2 October 2026, so the work of this period is not known');
  expect(second).not.toContain('nothing urgent');

  expect((await pagesFor([boardHotel(1)], { wholeFrom: '2026-08-02' }))[1]).toContain(
    'earlier fixes are not counted',
  );
  const [, unwatched] = await pagesFor([boardHotel(1, { score: null })]);
  expect(unwatched).toContain('Capped – Not known Urgent – Not known Overdue – Not known Unwatched 1');
});

test('30 regions all show, and a longer list keeps its lowest and says how many it leaves out', async () => {
  const inRegions = (count: number) =>
    Array.from({ length: count }, (_, id) => boardHotel(id, { score: 99 - id, tags: { Region: `R${id}` } }));
  expect((await pagesFor(inRegions(30)))[1]?.match(/\bR\d+/g)).toHaveLength(30);

  const [, second = ''] = await pagesFor(inRegions(60));
  const shown = second.match(/\bR\d+/g) ?? [];
  expect(shown.at(-1)).toBe('R59');
  expect(second).toContain(`${60 - shown.length} more in between`);
});

/** Each piece of text, with the box of its lower-case letters. */
async function boxesOn(page) {
  const { items } = await page.getTextContent();
  return items
    .filter(({ str }) => str.trim())
    .map(({ str, transform: [, , , , left, base], width, height }) => ({
      str,
      left,
      right: left + width,
      base,
      top: base + 0.7 * height,
    }));
}

const FIX = { source: 'manualEntries', category: '1', name: 'W'.repeat(100), hotels: 1, points: 2 } as const;
const MARKS = {
  caps: [{ day: '2026-07-01', hotels: 1 }],
  weight_changes: [{ day: '2026-07-01', version: 2, reason: null }],
};

const overlap = (one, other) =>
  one.left + 1 < other.right && other.left + 1 < one.right && one.base < other.top && other.base < one.top;

test.each([
  ['150 hotels in 30 regions', awkwardHotels(150, 30), { reasons: EVERY_REASON, wholeFrom: '2026-08-02' }],
  ['a year of 150 hotels with no tag', awkwardHotels(150, 0), { period: { year: 2026 }, by: 'Marque' }],
  [
    'days before the ledger',
    awkwardHotels(150, 4),
    { wholeFrom: '2026-10-02', tags: [`${'W'.repeat(40)}:${'W'.repeat(80)}`] },
  ],
  ['one hotel', awkwardHotels(1, 0), { isLimited: true, bestFixes: [FIX, FIX], marks: MARKS }],
  ['no hotel', [], {}],
])(
  '%s fill two landscape pages in French, with no text on another or off the page',
  async (_, hotels, options) => {
    const pdf = await getDocumentProxy(
      new Uint8Array(await drawBoardReport(inventBoard(hotels, options), 'fr', translator)),
    );
    expect(pdf.numPages).toBe(2);
    for (const page of await Promise.all([pdf.getPage(1), pdf.getPage(2)])) {
      expect(page.view).toEqual([0, 0, 841.89, 595.28]);
      const boxes = await boxesOn(page);
      expect(boxes.filter(({ left, right, base }) => left < 30 || right > 812 || base < 15)).toEqual([]);
      expect(boxes.filter((box) => boxes.some((other) => other !== box && overlap(box, other)))).toEqual([]);
      expect(boxes.map(({ str }) => str).join(' ')).not.toMatch(/board\w*\.|\{\{|NaN|undefined/);
    }
  },
);
