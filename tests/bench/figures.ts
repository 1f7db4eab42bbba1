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

export const heading = (title: string) => console.log(`\n── ${title}`);

const rounded = (value: number) =>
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
  const verdict = target === undefined ? '' : `${isMet ? 'ok    ' : 'MISSED'} target ${rounded(target)}`;
  const figure = `${rounded(value).padStart(9)} ${unit.padEnd(3)}`;
  console.log(`${name.padEnd(58)}${figure} ${verdict.padEnd(22)}${note ?? ''}`.trimEnd());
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
