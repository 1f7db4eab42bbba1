import { z } from 'zod';

export const BUILT_IN_SOURCES = [
  'sentinelOne',
  'fortinet',
  'dnsFilter',
  'manualEntries',
  'threatSpikeLabs',
] as const;
export type BuiltInSource = (typeof BUILT_IN_SOURCES)[number];
export type VendorId = Exclude<BuiltInSource, 'manualEntries'>;
/** A source that an admin has defined. */
export type OwnSourceId = `custom:${number}`;
export type SourceId = BuiltInSource | OwnSourceId;
/** One whose levels are stored as its data arrives. */
export type ArrivingSource = VendorId | OwnSourceId;

/** Built-in sources are always there. Own ones come and go. */
export type BySource<Value> = Record<BuiltInSource, Value> & Partial<Record<OwnSourceId, Value>>;

export const ownId = z.string().regex(/^custom:[1-9]\d{0,8}$/, 'is not a source') as z.ZodType<
  OwnSourceId,
  OwnSourceId
>;
export const sourceId = z.union([z.enum(BUILT_IN_SOURCES), ownId]);

export const AXES = ['awareness', 'compliance', 'experience'] as const;
export type Axis = (typeof AXES)[number];

/** How soon a finding must be dealt with, whatever its points. The most severe first. */
export const SEVERITIES = ['urgent', 'high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What progress towards a quest is counted in. */
export const PROGRESS_UNITS = [
  'disks',
  'agents',
  'open_threats',
  'quiet_days',
  'traffic_days',
  'subjects',
  'open_items',
] as const;
type ProgressUnit = (typeof PROGRESS_UNITS)[number];

/** What a criterion counts. */
export interface Unit {
  /** Translated as `units.<id>`. */
  id: string;
  /** A share of a whole, findings still open, past events that fade, or a rate over the window. */
  kind: 'share' | 'open' | 'event' | 'rate';
  /**
   * The denominator, if it is a population such as machines (`populations.<id>` in the translations). Null for
   * days and traffic, which age out of the window.
   */
  population: string | null;
  /** A rate is shown per this many, such as 10,000 requests. By default, per one. */
  per?: number;
  progress: ProgressUnit;
}

export interface Criterion {
  /** Unique within its source. */
  id: string;
  /** From -1 to 1. Negative is a cost for presence, positive a cost for absence, 0 is off. */
  weight: number;
  unit: Unit;
  /** That of its findings, unless the facts make one urgent. By default its source's. */
  severity?: Severity;
  /** Our estimate of the hands-on time for one fix. Present where an action ends its findings. */
  minutes?: number;
  /** It is the control working, so the ledger keeps its findings only while an admin gives it a weight. */
  isHarmless?: true;
  /** Whether more of it is good, which tells the editor when a weight's sign rewards a bad thing. */
  isGood?: true;
  /** The criterion that counts the bad side of the same share. Its translation is reused. */
  opposite?: string;
  /** Its name in quests, where it can be one. */
  questValue?: string;
}

export interface Category extends Record<Axis, number> {
  id: string;
  /** Its name in `configuration/scores/{group}`, where the source saves weights a category at a time. */
  slug?: string;
  criteria: Criterion[];
}

/** What vendors' data can show an assessor. `requirements.ts` has the requirements that each supports. */
export const SIGNALS = [
  'agents',
  'threats',
  'applications',
  'encryption',
  'logs',
  'dns',
  'incidents',
] as const;
export type Signal = (typeof SIGNALS)[number];

/** Where in a source a signal comes from. */
interface SignalOrigin {
  /** By default the whole source. */
  category?: string;
  /** The totals of its readings, and the criteria that are shares, that the evidence states. */
  figures?: string[];
  shares?: string[];
  /** It is that data arrives at all, so its findings are no gaps, and any source's outage is one. */
  isAboutArrival?: true;
  /** A machine whose applications are not scanned is a gap in it. */
  restsOnScans?: true;
}

export interface Source {
  /**
   * A vendor's data arrives for sites, and its criteria are listed here. A manual source is always current, and
   * its categories are on/off groups that admins create and name. An own source's data arrives for hotels, and its
   * categories are the checks that admins define.
   */
  kind: 'vendor' | 'manual' | 'own';
  /** Its name in routes. */
  slug: string;
  /** Its name in quests, where it has any. */
  questApi?: string;
  /** In quests, each criterion is a category of its own, with itself as the only value. */
  hasFlatQuests?: true;
  /** Its vendor may not know a site, which then stays healthy for ever unless its silence speaks against it. */
  hasSilentSites?: true;
  /** Whether `/scores` lists its categories' values, which the details page shows. */
  listsCategoryScores: boolean;
  /** The totals of its readings that a report prints, in order (`report.figures.<name>` in the translations). */
  figures: string[];
  signals?: Partial<Record<Signal, SignalOrigin>>;
  /** Why it caps a score (`capCauses.<id>` in the translations), or null if it never does. */
  capCause: string | null;
  /** That of a criterion that names none. By default low. */
  severity?: Severity;
  /** The time for one fix, where the criteria are not listed here. */
  minutes?: number;
  scoringWeight: number;
  categories: Category[];
}
