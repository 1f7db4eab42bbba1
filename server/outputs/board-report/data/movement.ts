// An explanation's many reasons, gathered into the few that a director needs. No I/O.
import { balance, largest, totalOf } from '#contract/breakdown.ts';
import type { Reason, ReasonKind } from '#contract/calls/explanations.ts';
import { entryOf, isManual, type SourceId } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';

const MOST_REAL_LINES = 6;

/** These move the score while nothing has changed at any hotel. */
const MEASURING = ['weights', 'sources', 'hotels', 'falsePositives', 'notApplicable'] as const;
type Topic = (typeof MEASURING)[number] | 'category' | 'manual' | 'expired' | 'bonus' | 'cap' | 'other';

const TOPICS: Record<ReasonKind, Topic> = {
  weights: 'weights',
  groups: 'sources',
  source_added: 'sources',
  source_lost: 'sources',
  criterion_added: 'sources',
  hotels: 'hotels',
  found: 'category',
  closed: 'category',
  ageing: 'category',
  size: 'category',
  traffic: 'category',
  toggle: 'manual',
  expired: 'expired',
  not_applicable: 'notApplicable',
  applicable: 'notApplicable',
  bonus: 'bonus',
  cap: 'cap',
};

export interface Mover {
  topic: Topic;
  /** With the topic `category`. */
  source?: SourceId;
  category?: string;
  points: number;
}

/** To one decimal, and adding up to the change between the two scores as they are printed. */
export interface Movement {
  real: Mover[];
  measuring: Mover[];
}

export const toTenths = (points: number) => Math.round(10 * points) / 10;

/** The difference that a reader gets from the two printed scores. */
export const changeBetween = (start: number | null, end: number | null) =>
  start === null || end === null ? null : toTenths(toTenths(end) - toTenths(start));

/** The catalogue lists no checks, so an own source's make one line. */
const categoryOf = (source: SourceId, criterion?: string) =>
  entryOf(source).categories.find(({ criteria }) => criteria.some(({ id }) => id === criterion))?.id;

function moverOf({ kind, source, criterion, false_positive, points }: Reason): Mover {
  const topic = false_positive ? 'falsePositives' : TOPICS[kind];
  if (topic !== 'category' || !source) return { topic, points };
  if (isManual(source)) return { topic: 'manual', points };
  return { topic, source, category: categoryOf(source, criterion), points };
}

export const isMeasuring = ({ topic }: Pick<Mover, 'topic'>) => MEASURING.some((each) => each === topic);
const scaled = (movers: Mover[], factor: number) =>
  movers.map((mover) => ({ ...mover, points: factor * mover.points }));

export function movementOf(start: number, reasons: Reason[], end: number): Movement {
  const alike = groupBy(
    reasons.map(moverOf),
    ({ topic, source, category }) => `${topic} ${source} ${category}`,
  );
  const netted = [...alike.values()].map((movers) => ({ ...movers[0], points: totalOf(movers) }));
  // `balance` keeps two decimals, so a tenth of each figure comes back with one.
  const movers = scaled(balance(toTenths(start) / 10, scaled(netted, 0.1), toTenths(end) / 10), 10);

  const measuring = largest(movers.filter(isMeasuring), MEASURING.length).shown;
  const real = movers.filter((mover) => !isMeasuring(mover));
  const { shown, rest } = largest(real, MOST_REAL_LINES);
  return { real: rest.length > 0 ? [...shown, { topic: 'other', points: totalOf(rest) }] : shown, measuring };
}
