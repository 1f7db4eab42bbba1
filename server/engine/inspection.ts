import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { WINDOW_DAYS } from '#server/scoring/curves.ts';
import type { Levels } from '#server/scoring/types.ts';

export type FindingKeys = ReadonlySet<string>;

/** One machine, event or entry behind a source's levels. */
export interface SourceFinding {
  /** Unique within its source, and the same after every sync for as long as the fault lasts. */
  key: string;
  /** Every criterion that it counts in, starting with the one that it is listed under. */
  criteria: [string, ...string[]];
  subject: string;
  detail?: string;
  count?: number;
  since: Date | Day | null;
  fadesOn?: Day;
  cap?: { value: number; liftsOn?: Day };
  /** Present if an action fixes it. Findings of one criterion with the same effect are worth the same. */
  effect?: string;
  /** Set when the finding is not a vendor's claim, and so cannot be a false positive. */
  isCertain?: true;
}

/** One source's findings at one hotel, without its false positives. */
export interface Inspection {
  findings: SourceFinding[];
  /** The levels that an arrival at `asOf` would bring once these are fixed. Absent if no finding can be fixed. */
  levelsAfter?(this: void, fixed: FindingKeys, asOf: Date): Levels;
}

/** The first day on which what happened on `day` no longer counts. */
export const fadeDay = (day: Day) => addDays(day, WINDOW_DAYS);
