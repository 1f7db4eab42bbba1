import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId as source } from '../catalogue/index.ts';
import { day, instant, pidParams, requiredText } from '../fields.ts';
import { findingId } from './disputes.ts';
import { loss } from './explanations.ts';
import { finding, spell } from './findings.ts';

const MOST_FIXES_AT_ONCE = 20_000;

const worth = z.object({
  /** What the overall score gains. */
  points: z.number(),
  /** What it gains once the cap has lifted. Present only where the cap holds some of that back. */
  points_after_cap: z.number().optional(),
});
export type Worth = z.output<typeof worth>;

/** Its worth is that of fixing it alone. */
const fix = spell.extend({
  ...worth.shape,
  /** How long it should take. 0 for an event that no action ends. */
  minutes: z.number(),
});
export type Fix = z.output<typeof fix>;

/** All the fixes of one criterion. Done together they are seldom worth the sum of their points. */
const criterionFixes = worth.extend({
  source,
  criterion: z.string(),
  count: z.number(),
  /** How many of them are urgent. */
  urgent: z.number(),
  /** How long they should take together. */
  minutes: z.number(),
});
export type CriterionFixes = z.output<typeof criterionFixes>;

const staleSource = z.object({ source, arrived_at: instant });
export type StaleSource = z.output<typeof staleSource>;

/** Null at a hotel with no score. */
const overall = z.number().nullable();
/** Today's, among the hotels that count. Null for a hidden or closed hotel too. */
const rank = z.number().nullable();

const fixList = z.object({
  overall,
  rank,
  /** How many hotels have a rank. */
  ranked: z.number(),
  /** Whether too little of the hotel is watched for its score, or this list, to say much. */
  provisional: z.boolean(),
  /** The ceiling on the overall score, or null. Under one, a fix that does not lift it may be worth nothing yet. */
  cap: z.number().nullable(),
  /** When that ceiling lifts by itself. Null while it waits for a fix. */
  cap_lifts_on: day.nullable(),
  /**
   * What must be acted on now, whatever its points, its weight or an accepted risk. Each also leads `fixes`, but for an
   * incident that caps the score: it is worth 0, and leads `fading`, where released clients look for it.
   */
  urgent: z.array(fix),
  /** The urgent ones, then the best first. So are `groups`. */
  fixes: z.array(fix),
  groups: z.array(criterionFixes),
  /** Past events, which no action takes back, the urgent ones first and then the costliest criteria. */
  fading: z.array(spell),
  /** What costs points with no finding behind it, such as a share that arrives as numbers. The costliest first. */
  unlisted: z.array(loss),
  /** How many findings are left out as accepted risks. An urgent one is never left out. */
  accepted: z.number(),
  /** How many are left out because their source has lost sight of them. They are still open, but cost no points. */
  unseen: z.number(),
  /** Their findings are as of that arrival, and fixing one shows only once data arrives again. */
  stale_sources: z.array(staleSource),
});
export type FixList = z.output<typeof fixList>;

export const listFixes = defineCall({
  method: 'GET',
  path: '/dashboard/:pid/fixes',
  summary: "A hotel's open findings with the points that each is worth, and the events that can only fade",
  permission: 'scores.read',
  scope: 'hotel',
  params: pidParams,
  answer: fixList,
});

export const listCriterionFindings = defineCall({
  method: 'GET',
  path: '/dashboard/:pid/findings',
  summary: 'The machines or events behind one criterion at a hotel, newest first, accepted risks included',
  permission: 'scores.read',
  scope: 'hotel',
  params: pidParams,
  query: z.object({ source, criterion: requiredText(100) }),
  /** A harmless finding with no weight is not in the ledger, and so lacks a spell's fields. */
  answer: z.object({ findings: z.array(spell.partial().extend(finding.shape)) }),
});

export const forecast = z.object({
  overall,
  rank,
  /** How long these fixes should take together. */
  minutes: z.number(),
  /** The part of the quest bonus that these fixes earn. */
  bonus_gained: z.number(),
  cap: z.number().nullable(),
  /** The overall score once that cap has lifted. Present only where the cap holds it down. */
  overall_after_cap: z.number().optional(),
  /** The stale sources among those of these fixes. */
  stale_sources: z.array(staleSource),
});
export type Forecast = z.output<typeof forecast>;

export const forecastFixes = defineCall({
  method: 'POST',
  path: '/dashboard/:pid/forecast',
  summary: 'The score and rank that a hotel would have once these fixes are done and synced',
  permission: 'scores.read',
  scope: 'hotel',
  changesNothing: true,
  params: pidParams,
  body: z.object({ ids: z.array(findingId).max(MOST_FIXES_AT_ONCE) }),
  answer: forecast,
});
