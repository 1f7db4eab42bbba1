export const SOURCE_IDS = [
  'sentinelOne',
  'fortinet',
  'dnsFilter',
  'manualEntries',
  'threatSpikeLabs',
] as const;
export type SourceId = (typeof SOURCE_IDS)[number];
export type VendorId = Exclude<SourceId, 'manualEntries'>;

export const AXES = ['awareness', 'compliance', 'experience'] as const;
export type Axis = (typeof AXES)[number];

export interface Criterion {
  /** Unique within its source. */
  id: string;
  /** From -1 to 1. Negative is a cost for presence, positive a cost for absence, 0 is off. */
  weight: number;
  /**
   * What its level measures: a share of agents or days, findings still open, past events that fade,
   * or a rate over the window.
   */
  kind: 'share' | 'open' | 'event' | 'rate';
  /** Whether more of it is good, which tells the editor when a weight's sign rewards a bad thing. */
  isGood?: true;
  /** Its name in quests, where it can be one. */
  questValue?: string;
}

export interface Category extends Record<Axis, number> {
  id: string;
  /** Its name in `configuration/scores/{group}`, where the source saves weights a category at a time. */
  slug?: string;
  criteria: Criterion[];
}

export interface Source {
  /** Its name in routes. */
  slug: string;
  /** Its name in quests, where it has any. */
  questApi?: string;
  scoringWeight: number;
  categories: Category[];
}
