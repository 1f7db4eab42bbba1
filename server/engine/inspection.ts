import type { Closure } from '#contract/calls/findings.ts';
import type { Severity } from '#contract/catalogue/index.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { WINDOW_DAYS } from '#server/scoring/curves.ts';
import type { Levels } from '#server/scoring/types.ts';
import type { MachineFacts } from './inventory.ts';

export type FindingKeys = ReadonlySet<string>;

/** One machine, event or entry behind a source's levels. */
export interface SourceFinding {
  /** Unique within its source, and the same after every sync for as long as the fault lasts. */
  key: string;
  /** The key of the open spell that it continues, in the rare case that this differs. */
  formerKey?: string;
  siteId?: number;
  /**
   * Every criterion that it counts in, starting with the one that it is listed under. An open fault keeps its kind
   * of event here even once that has faded, which the lack of `fadesOn` tells.
   */
  criteria: [string, ...string[]];
  subject: string;
  detail?: string;
  /** The vendor's id for its machine, where machines have a page. */
  machine?: string;
  application?: string;
  count?: number;
  since: Date | Day | null;
  fadesOn?: Day;
  /** Where the facts overrule the catalogue. Whatever has a cap is urgent anyway. */
  severity?: Severity;
  cap?: { value: number; liftsOn?: Day };
  /** Present if it calls for an action. Findings of one criterion with the same effect are worth the same. */
  effect?: string;
  /** Set when the finding is not a vendor's claim, and so cannot be a false positive. */
  isCertain?: true;
}

/** A finding as the ledger stores it. */
export interface SpellFacts {
  key: string;
  site_id: number | null;
  criterion: string;
  criteria: string[];
  subject: string;
  detail: string;
  machine: string | null;
  application: string | null;
  count: number | null;
  since: Day | null;
  fades_on: Day | null;
  cap: number | null;
  cap_lifts_on: Day | null;
  effect: string | null;
  is_certain: boolean;
  severity: Severity;
}

/** One source's findings at one hotel, without its false positives. */
export interface Inspection {
  findings: SourceFinding[];
  /** Why an open spell is no longer among them. Undefined if these facts could not have shown it: it then stays open. */
  closureOf(this: void, spell: SpellFacts): Closure | undefined;
}

/** What one read of a vendor's facts says of one hotel. With no levels, the hotel has no data from it. */
export interface Assessment extends Inspection {
  levels?: Levels;
  /** From a source with an inventory: the machines that those levels count. */
  machines?: MachineFacts[];
}

/** The levels that an arrival at `asOf` would bring once these findings are fixed. */
export type LevelsAfter = (fixed: FindingKeys, asOf: Date) => Levels;

/** The first day on which what happened on `day` no longer counts. */
export const fadeDay = (day: Day) => addDays(day, WINDOW_DAYS);

export const hasFaded = ({ fades_on }: SpellFacts, lastDay: Day) => fades_on !== null && fades_on <= lastDay;
