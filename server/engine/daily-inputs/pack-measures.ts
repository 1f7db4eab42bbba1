// A reading's measures as few small numbers. This is a stored format: add to it, and change nothing that it means.
import { addDays, daysBetween, type Day } from '#server/platform/time/calendar.ts';
import type { Measure } from '#server/scoring/types.ts';

type Curve = (count: number, of: number) => number;

const share: Curve = (count, of) => (of === 0 ? 0 : count / of);
const saturate = (rate: number, half: number) => rate / (rate + half);

/**
 * A level takes nine bytes, and the number of a curve that gives it to the last bit takes one. A level that none gives
 * is stored itself. These are copies of the engine's, so that changing one there changes no past day.
 */
const CURVES: readonly Curve[] = [
  share,
  (count, of) => saturate((100 * count) / of, 2),
  ...[2, 0.1, 0.0005].map(
    (half): Curve =>
      (count, of) =>
        saturate(count / of, half),
  ),
];

/** Levels run from 0 to 1, so a curve's number is stored below zero. */
function packLevel({ level, count, of }: Measure): number {
  const index = CURVES.findIndex((curve) => curve(count, of) === level);
  return index === -1 ? level : -1 - index;
}

const unpackLevel = (packed: number, count: number, of: number) => CURVES[-1 - packed]?.(count, of) ?? packed;

/** Days are stored as ages, and `of` as null while it repeats. A bare count is a share with nothing else to say. */
export type PackedMeasure =
  | number
  | [count: number, of: number | null, level: number, lastAge?: number | null, events?: [number, number][]];

function packMeasure(measure: Measure, previousOf: number, day: Day): PackedMeasure {
  const { level, count, of, lastDay, eventsByDay } = measure;
  const basics = [count, of === previousOf ? null : of, packLevel(measure)] as const;
  const lastAge = lastDay === undefined ? null : daysBetween(lastDay, day);
  if (eventsByDay) {
    const days = Object.entries(eventsByDay).toSorted(([one], [other]) => daysBetween(other, one));
    return [...basics, lastAge, days.map(([eventDay, events]) => [daysBetween(eventDay, day), events])];
  }
  if (lastAge !== null) return [...basics, lastAge];
  return of === previousOf && level === share(count, of) ? count : [...basics];
}

function unpackMeasure(packed: PackedMeasure, previousOf: number, day: Day): Measure {
  if (typeof packed === 'number') return { level: share(packed, previousOf), count: packed, of: previousOf };

  const [count, packedOf, level, lastAge, events] = packed;
  const of = packedOf ?? previousOf;
  const measure: Measure = { level: unpackLevel(level, count, of), count, of };
  if (typeof lastAge === 'number') measure.lastDay = addDays(day, -lastAge);
  if (events) measure.eventsByDay = Object.fromEntries(events.map(([age, n]) => [addDays(day, -age), n]));
  return measure;
}

export const packMeasures = (measures: Measure[], day: Day): PackedMeasure[] =>
  measures.map((measure, index) => packMeasure(measure, measures[index - 1]?.of ?? 0, day));

export function unpackMeasures(packed: PackedMeasure[], day: Day): Measure[] {
  const measures: Measure[] = [];
  for (const each of packed) measures.push(unpackMeasure(each, measures.at(-1)?.of ?? 0, day));
  return measures;
}
