import type { YearOrQuarter } from '#contract/calls/board-report.ts';
import type { Reason } from '#contract/calls/explanations.ts';
import { exposuresOf } from '#server/outputs/board-report/data/exposures.ts';
import type { BoardReport } from '#server/outputs/board-report/data/gather.ts';
import { movementOf } from '#server/outputs/board-report/data/movement.ts';
import { defaultTagName, regionsOf } from '#server/outputs/board-report/data/regions.ts';
import { spanOf } from '#server/outputs/board-report/data/span.ts';
import { standingOf } from '#server/outputs/board-report/data/standing.ts';
import { blankDay } from '#server/outputs/trends/day-facts.ts';
import { HotelSet } from '#server/outputs/trends/hotel-set.ts';
import { lineOf, scoredThroughout } from '#server/outputs/trends/lines.ts';
import { defaultStepOf } from '#server/outputs/trends/range.ts';
import { splitByTag } from '#server/outputs/trends/series.ts';
import { workOf } from '#server/outputs/trends/work.ts';
import { daysFrom } from '#server/platform/time/calendar.ts';

const TODAY = '2026-10-15';

/** As it stood at the end. It gained `change` evenly over the period, and was scored from the day `since`. */
export const boardHotel = (id: number, fields = {}) => ({
  id,
  name: `Hotel ${id}`,
  tags: {},
  isCounted: true,
  score: 80 as number | null,
  change: 0,
  since: '2000-01-01',
  coverage: 100,
  isProvisional: false,
  cap: null,
  capSource: null,
  urgent: 0,
  firstUrgent: null,
  overdue: 0,
  ...fields,
});

function factsOf(hotels: ReturnType<typeof boardHotel>[], day: string, left: number) {
  const scored = hotels.filter(({ score, since }) => score !== null && since <= day);
  const fixed = scored.filter(({ id }) => (id + Number(day.slice(-2))) % 3 === 0).map(({ id }) => id);
  return {
    ...blankDay(day),
    scored: scored.map(({ id }) => id),
    scores: scored.map(({ score, change }) => Number(score) - change * left),
    unscored: hotels.filter(({ score }) => score === null).map(({ id }) => id),
    opened: fixed.slice(1),
    fixed,
    daysToFix: fixed.map((id) => id % 300),
    wereOnTime: fixed.map((id) => id % 4 > 0),
  };
}

export interface BoardOptions extends Partial<Pick<BoardReport, 'by' | 'tags' | 'isLimited' | 'bestFixes'>> {
  period?: YearOrQuarter;
  target?: number | null;
  wholeFrom?: string;
  reasons?: Reason[];
  marks?: Pick<BoardReport['trends'], 'caps' | 'weight_changes'>;
}

/** A report on these hotels, made by the product's own arithmetic but with no database. */
export function inventBoard(
  hotels: ReturnType<typeof boardHotel>[],
  options: BoardOptions = {},
): BoardReport {
  const {
    period = { year: 2026, quarter: 3 },
    target = 80,
    wholeFrom = '2020-01-01',
    reasons = [],
  } = options;
  const span = spanOf(period, TODAY);
  const days = daysFrom(span.first, span.last).map((day, index, all) =>
    factsOf(hotels, day, 1 - index / (all.length - 1)),
  );
  const [ids, steady] = [new HotelSet(hotels.map(({ id }) => id)), scoredThroughout(days)];
  const by = options.by ?? defaultTagName(hotels);
  const sets = by ? splitByTag(hotels, by) : [];
  const series = sets.map(({ value, hotels: members }) => ({ value, ...lineOf(days, members, steady) }));
  const group = lineOf(days, ids, steady);
  const standing = standingOf(group, hotels);
  const exposures = exposuresOf(hotels);
  const work = workOf(days, { range: span, step: defaultStepOf(span), hotels: ids, wholeFrom });
  const backlog = work.total && { open: 2 * exposures.overdue, overdue: exposures.overdue };
  const { start, score } = standing;
  const marks = { caps: [], weight_changes: [], ...options.marks };
  return {
    tags: options.tags ?? [],
    isLimited: options.isLimited ?? false,
    by,
    span,
    madeAt: new Date(TODAY),
    today: TODAY,
    trends: { from: span.first, to: span.last, group, series, target, work: { ...work, backlog }, ...marks },
    standing,
    movement: start && score !== null ? movementOf(start.score, reasons, score) : null,
    regions: by ? regionsOf(series, hotels, by) : [],
    hotels: hotels.toSorted((one, other) => (other.score ?? -1) - (one.score ?? -1)),
    bestFixes: options.bestFixes ?? [],
    exposures,
    hasLedger: wholeFrom <= span.last,
    tasks: { done: hotels.length, late: Math.floor(hotels.length / 5) },
  };
}

const NAMES = [
  'Grand Hôtel des Thermes et du Palais des Congrès de Saint-Rémy-sur-l’Exemple, aile méridionale',
  '東京見本グランドホテル',
  'فندق المثال الكبير',
  'Гостиница «Пример»',
  'โรงแรมตัวอย่างริมแม่น้ำ',
  'Example Inn',
];
const REGIONS = [
  'Provence-Alpes-Côte d’Azur et arrière-pays méditerranéen',
  '関東地方',
  'الخليج العربي',
  'Nord',
];

const TROUBLES = [
  { score: 40, cap: 40, capSource: 'sentinelOne', urgent: 12, overdue: 1234 },
  { score: null, coverage: 0 },
  {
    coverage: 35,
    isProvisional: true,
    urgent: 2,
    firstUrgent: { source: 'dnsFilter', criterion: 'botnet' },
    overdue: 80,
  },
  { since: '2026-08-10' },
];

/** Long and non-Latin names, and some hotels with each kind of trouble. */
export const awkwardHotels = (count: number, regions: number) =>
  Array.from({ length: count }, (_, id) => {
    const region = `${REGIONS[(id % regions) % REGIONS.length]} ${id % regions}`;
    return boardHotel(id, {
      name: `${NAMES[id % NAMES.length]} ${id}`,
      tags: regions > 0 && id < count - 1 ? { Région: region } : {},
      score: 55 + ((id * 37) % 45),
      change: ((id * 13) % 21) - 6,
      overdue: id % 7,
      ...TROUBLES[id % 49],
    });
  });

/** One of every kind that a report words. */
export const EVERY_REASON: Reason[] = [
  { kind: 'weights', points: 1.2 },
  { kind: 'source_added', source: 'fortinet', points: -0.8 },
  { kind: 'hotels', points: 0.3 },
  { kind: 'closed', source: 'sentinelOne', criterion: 'trojan', false_positive: 'upheld', points: 0.2 },
  { kind: 'not_applicable', source: 'manualEntries', points: 0.2 },
  { kind: 'closed', source: 'sentinelOne', criterion: 'diskNotEncrypted', points: 2.4 },
  { kind: 'ageing', source: 'dnsFilter', criterion: 'phishing', points: 1.5 },
  { kind: 'expired', source: 'manualEntries', points: -0.4 },
  { kind: 'toggle', source: 'manualEntries', points: 0.4 },
  { kind: 'bonus', points: 0.2 },
  { kind: 'cap', points: -1.3 },
];
