import type { Axis, BySource, SourceId } from '#contract/catalogue/index.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** One criterion at one hotel: its level from 0 to 1, and the figures that the level came from. */
export interface Measure {
  level: number;
  /** Agents, open threats, faded events, id-days or requests. */
  count: number;
  /** The denominator: live agents, the hotel's size, firewall-days or all requests. */
  of: number;
  /** The day of the newest event or request that counted, by which quests are judged. */
  lastDay?: Day;
  /** Events per day, to tell a withdrawn event from one that aged. */
  eventsByDay?: Record<Day, number>;
}

/** One source's measures for one hotel. */
export interface Levels {
  /** By criterion. One that is absent has level 0, unless the reading lists it as unmeasured. */
  measures: Record<string, Measure>;
  /** The highest overall score that these facts allow. */
  cap: number;
  /** Plain totals for tables and reports, such as the number of agents. They do not enter the score. */
  figures: Record<string, number>;
  /** The categories that the vendor does not measure at this hotel. They have no mass, and no measures. */
  notMeasured?: string[];
  /** The categories that do not apply at this hotel. They have no mass and no measures either, but leave no gap. */
  notApplicable?: string[];
  /** The criteria whose level is 0 because what attested them has run out. */
  expired?: string[];
  /** The facts may be only a part of the hotel's, so they complete no quest. */
  withholdsQuests?: true;
  /** When they go stale, if not 48 hours after they arrived. ISO 8601. */
  staleAt?: string;
}

/** Levels as of the source's last arrival, held until the next. */
export interface Reading extends Levels {
  /** ISO 8601. */
  arrivedAt: string;
  /** The criteria that joined the model after this arrival. They count neither way until the next. */
  unmeasured?: string[];
}

/** All of a reading that says whether it is stale. */
export type Freshness = Pick<Reading, 'arrivedAt' | 'staleAt'>;

/** A source that never arrived is absent: it has no data, which is neither 0 nor 100. */
export type Readings = Partial<Record<SourceId, Reading>>;

export interface ModelCriterion {
  id: string;
  weight: number;
}

export interface ModelCategory extends Record<Axis, number> {
  id: string;
  /** Only what an admin has defined has a name of its own: a manual group or a check. */
  name?: string;
  criteria: ModelCriterion[];
}

export interface ModelSource {
  /** Only an own source has one. */
  name?: string;
  scoringWeight: number;
  categories: ModelCategory[];
  /** An admin named it as a source that every hotel should have. */
  isExpected?: true;
}

/**
 * Every weight, and the expected sources. Each edit is stored as a new version, so that any past day can be
 * recomputed. A version lacks the sources that came after it or were deleted, so walk one with `entriesIn`.
 */
export type ScoringModel = BySource<ModelSource>;

/** All that one day's scores are computed from. */
export interface DayInputs {
  model: ScoringModel;
  readings: Readings;
  bonus: number;
  cap: number;
}

export interface Scores extends Record<Axis, number | null> {
  /** Before the bonus and the cap. */
  measured: number;
  /** The quest bonus that counted. */
  bonus: number;
  cap: number;
  overall: number;
}
