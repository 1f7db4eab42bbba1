// What a file would do at each hotel. No I/O.
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { groupBy } from '#contract/group-by.ts';
import { paced } from '#server/platform/time/paced.ts';
import { countKey, isCounted, staleAfter, type HotelResults } from '../levels.ts';
import type { Hotel } from './hotel-names.ts';
import { merge } from './merge.ts';
import type { ResultsFile } from './read-file.ts';
import type { Tally } from './tally.ts';

/** What the source has at one hotel. */
export interface HotelState {
  hotel: Hotel;
  results: HotelResults;
  /** The keys of its open findings, by the check's id. */
  open: Map<string, string[]>;
  falsePositives: ReadonlySet<string>;
}

export interface Timing {
  now: Date;
  asOf: Date;
  /** A result from after this is newer than the file. */
  madeBy: Date;
}

export interface HotelPlan {
  hotel: Hotel;
  /** The results that the file replaces, and all that the hotel then has. */
  written: HotelResults;
  results: HotelResults;
  /** The lines of the rows that are no older than the stored results. */
  lines: number[];
  isOutdated: boolean;
  isHeld: boolean;
  /** Findings. */
  open: number;
  opened: number;
  closed: number;
  uncovered: number;
}

type Definition = Pick<OwnSource, 'checks' | 'stale_after_days'>;

export const isStaleAt = (now: Date, arrivedAt: Date, { stale_after_days }: Definition) =>
  new Date(staleAfter(arrivedAt, stale_after_days)) <= now;

function countFindings({ checks }: Definition, state: HotelState, written: HotelResults) {
  const counts = { open: 0, opened: 0, closed: 0 };
  for (const check of checks) {
    const open = new Set(state.open.get(check.id));
    counts.open += open.size;
    const result = written.get(check.pid);
    if (!result) continue;

    const count = countKey(check, state.hotel.pid);
    const counted = isCounted(check, result, open.has(count)) && result.failed > 0 ? [count] : [];
    const found = [...counted, ...result.faults.map(({ key }) => key)].filter(
      (key) => !state.falsePositives.has(key),
    );
    const staying = found.filter((key) => open.has(key)).length;
    counts.opened += found.length - staying;
    counts.closed += open.size - staying;
  }
  return counts;
}

function planHotel(
  source: Definition,
  state: HotelState,
  tallies: Tally[],
  file: ResultsFile,
  timing: Timing,
): HotelPlan {
  const { now, asOf, madeBy } = timing;
  // After the clock was put back, a result from the future must not keep out every file.
  const current = tallies.filter(({ check }) => {
    const arrivedAt = state.results.get(check.pid)?.arrivedAt;
    return !arrivedAt || arrivedAt <= madeBy || madeBy >= now;
  });

  const written: HotelResults = new Map();
  let isHeld = false;
  for (const tally of current) {
    const { pid, id } = tally.check;
    const stored = { result: state.results.get(pid), openKeys: state.open.get(id) ?? [] };
    const merged = merge(tally, stored, file.doubts, asOf);
    if (merged.result) written.set(pid, merged.result);
    isHeld ||= merged.isHeld;
  }

  const results = new Map([...state.results, ...written]);
  const { closed, ...counts } = countFindings(source, state, written);
  const isFresh = [...results.values()].some(({ arrivedAt }) => !isStaleAt(now, arrivedAt, source));
  const uncovered = [...state.open].filter(([id]) => !tallies.some(({ check }) => check.id === id));
  return {
    hotel: state.hotel,
    written,
    results,
    lines: current.flatMap(({ lines }) => lines),
    isOutdated: current.length < tallies.length,
    isHeld,
    ...counts,
    // Stale results close nothing.
    closed: isFresh ? closed : 0,
    uncovered: uncovered.reduce((count, [, keys]) => count + keys.length, 0),
  };
}

export async function planImport(
  source: Definition,
  states: HotelState[],
  file: ResultsFile,
  timing: Timing,
) {
  const talliesAt = groupBy(file.tallies, ({ hotelId }) => hotelId);
  const plans: HotelPlan[] = [];
  for await (const state of paced(states))
    plans.push(planHotel(source, state, talliesAt.get(state.hotel.pid) ?? [], file, timing));
  return plans;
}
