function percentile(values: number[], share: number) {
  if (values.length === 0) throw new Error('Nothing was measured');
  return values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1];
}

export const median = (values: number[]) => percentile(values, 0.5);

/** How many milliseconds `work` takes. */
export async function timed(work: () => Promise<unknown>) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** One after another. */
export async function repeat<Result>(times: number, measure: (nth: number) => Promise<Result>) {
  const results: Result[] = [];
  for (let nth = 0; nth < times; nth++) results.push(await measure(nth));
  return results;
}

export interface Limits {
  most: number;
  shareMs: number;
}

export const wantsMore = (times: number[], { most, shareMs }: Limits) =>
  times.length < most && times.reduce((sum, time) => sum + time, 0) < shareMs;

/** Takes a time `most` times, or until it has had its share of the run. */
export async function sample(time: (nth: number) => Promise<number>, limits: Limits) {
  const times: number[] = [];
  while (wantsMore(times, limits)) times.push(await time(times.length));
  return times;
}

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** A time as a multiple of what the "select 1" route takes for a call. */
  ratio?: number;
  target?: number;
  isMet: boolean;
}

export interface Section {
  title: string;
  figures: Figure[];
}

/** All that has been printed, for the tables at the end. */
export const sections: Section[] = [];

export function heading(title: string) {
  sections.push({ title, figures: [] });
  console.log(`\n── ${title}`);
}

let selectOneRate: number | undefined;

/** From now on, each time is shown with its ratio to a route that answers this many calls a second. */
export const compareWith = (callsASecond: number) => (selectOneRate = callsASecond);

const SECONDS_IN = { ms: 0.001, s: 1 };

const ratioOf = (value: number, unit: string) =>
  selectOneRate && unit in SECONDS_IN ? value * SECONDS_IN[unit] * selectOneRate : undefined;

export const rounded = (value: number) =>
  value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });

interface Judgement {
  atMost?: number;
  atLeast?: number;
  note?: string;
}

/** Prints a figure beside its target. */
export function show(name: string, value: number, unit: string, { atMost, atLeast, note }: Judgement = {}) {
  const target = atMost ?? atLeast;
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? 0);
  const ratio = ratioOf(value, unit);
  sections.at(-1)?.figures.push({ name, value, unit, ratio, target, isMet });

  const verdict = target === undefined ? '' : `${isMet ? 'ok    ' : 'MISSED'} target ${rounded(target)}`;
  const multiple = ratio === undefined ? '' : `${rounded(ratio)}×`;
  const figure = `${rounded(value).padStart(9)} ${unit.padEnd(3)}${multiple.padStart(9)}`;
  console.log(`${name.padEnd(62)}${figure}  ${verdict.padEnd(22)}${note ?? ''}`.trimEnd());
}

/** Such as "61 of 70". Undefined when none of the figures has a target. */
export function tallyOf(figures: Figure[]) {
  const judged = figures.filter(({ target }) => target !== undefined);
  return judged.length > 0 ? `${judged.filter(({ isMet }) => isMet).length} of ${judged.length}` : undefined;
}

/** The median of some times, with the slowest beside it. */
export const showTimes = (name: string, times: number[], atMost?: number) =>
  show(name, median(times), 'ms', {
    atMost,
    note: `median of ${times.length}, slowest ${rounded(Math.max(...times))}`,
  });

export const showP95 = (name: string, times: number[], atMost?: number) =>
  show(name, percentile(times, 0.95), 'ms', {
    atMost,
    note: `p95 of ${times.length}, median ${rounded(median(times))}`,
  });
