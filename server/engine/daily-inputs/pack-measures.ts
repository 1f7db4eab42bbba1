// A reading's measures as few small numbers. This is a stored format: add to it, and change nothing that it means.
import { addDays, daysBetween, type Day } from '#server/platform/time/calendar.ts';
import type { Measure } from '#server/scoring/types.ts';

type Curve = (count: number, of: number) => number;

const share: Curve = (count, of) => (of === 0 ? 0 : count / of);
const saturate = (rate: number, half: number) => rate / (rate + half);

/**
 * A level is left out when one of these gives it to the last bit. They are copies of the engine's, so that changing one
 * there changes no past day.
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

/** Each measure is a tag, followed by the fields that the tag's flags name. Above the flags is its curve's number. */
const HAS = { count: 1, newOf: 2, lastDay: 4, events: 8 };
const FLAG_BITS = 4;
const NO_CURVE = 7;

type Field = number | number[];
export type PackedMeasures = Field[];

/** Faded events come in thirtieths, but for what rounding left in their last bits. Both are small whole numbers. */
const FADING_STEPS = 30;
const LAST_BIT = 2 ** -57;

function unpackCount(field: Field): number {
  if (typeof field === 'number') return field;
  const [steps = 0, rest = 0] = field;
  return steps / FADING_STEPS + rest * LAST_BIT;
}

function packCount(count: number): Field {
  const steps = Math.round(count * FADING_STEPS);
  const faded = [steps, (count - steps / FADING_STEPS) / LAST_BIT];
  const isFaded =
    !Number.isInteger(count) && faded.every(Number.isSafeInteger) && unpackCount(faded) === count;
  return isFaded ? faded : count;
}

/** Each day's age and its events, oldest first. */
const packEvents = (eventsByDay: Record<Day, number>, day: Day) =>
  Object.entries(eventsByDay)
    .toSorted(([one], [other]) => daysBetween(other, one))
    .flatMap(([eventDay, events]) => [daysBetween(eventDay, day), events]);

function unpackEvents(field: number[], day: Day) {
  const eventsByDay: Record<Day, number> = {};
  for (let at = 0; at < field.length; at += 2)
    eventsByDay[addDays(day, -(field[at] as number))] = field[at + 1] as number;
  return eventsByDay;
}

export const packMeasures = (measures: Measure[], day: Day): PackedMeasures =>
  measures.flatMap(({ level, count, of, lastDay, eventsByDay }, index) => {
    const curve = CURVES.findIndex((candidate) => candidate(count, of) === level);
    let tag = (curve === -1 ? NO_CURVE : curve) << FLAG_BITS;
    const fields: Field[] = [];
    function add(flag: number, field: Field) {
      tag |= flag;
      fields.push(field);
    }

    if (count !== 0) add(HAS.count, packCount(count));
    if (of !== (measures[index - 1]?.of ?? 0)) add(HAS.newOf, of);
    if (lastDay) add(HAS.lastDay, daysBetween(lastDay, day));
    if (eventsByDay) add(HAS.events, packEvents(eventsByDay, day));
    if (curve === -1) fields.push(level);
    return [tag, ...fields];
  });

export function unpackMeasures(fields: PackedMeasures, day: Day): Measure[] {
  const measures: Measure[] = [];
  let at = 0;
  const nextField = () => fields[at++] as Field;
  const next = () => nextField() as number;
  while (at < fields.length) {
    const tag = next();
    const count = tag & HAS.count ? unpackCount(nextField()) : 0;
    const of = tag & HAS.newOf ? next() : (measures.at(-1)?.of ?? 0);
    const measure: Measure = { level: 0, count, of };
    if (tag & HAS.lastDay) measure.lastDay = addDays(day, -next());
    if (tag & HAS.events) measure.eventsByDay = unpackEvents(nextField() as number[], day);
    measure.level = CURVES[tag >> FLAG_BITS]?.(count, of) ?? next();
    measures.push(measure);
  }
  return measures;
}
