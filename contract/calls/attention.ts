import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId as source } from '../catalogue/index.ts';
import { instant, pid } from '../fields.ts';
import { problem } from '../problem.ts';
import { DISPUTE_KINDS } from './disputes.ts';
import { reason } from './explanations.ts';
import { spell } from './findings.ts';
import { weightNote } from './weight-history.ts';

/** Smaller weekly drops are normal, and counting them would keep the list from ever being empty. */
export const SMALLEST_DROP = 2;

const hotel = z.object({ pid: z.number(), name: z.string() });

const warning = z.object({
  problem,
  /** What led to it, such as why a backup failed. */
  cause: problem.optional(),
  /** Absent when it is about the server, or about attestations. */
  hotel: hotel.optional(),
  since: instant.optional(),
});
export type Warning = z.output<typeof warning>;

export const isAboutAttestations = ({ code }: Warning['problem']) => code.startsWith('attestations_');

/** Needs attention lists this many urgent findings, and counts the rest. */
export const MOST_URGENT_LISTED = 50;

const urgent = z.object({
  /** The worst of them: the lowest cap first, then those that nobody has acknowledged. */
  findings: z.array(spell),
  total: z.number(),
  /** How many hotels have one. */
  hotels: z.number(),
  acknowledged: z.number(),
});
export type Urgent = z.output<typeof urgent>;

/** Of the open hotels, hidden ones included. Each gap is given once, so a hotel with no score is in no other list. */
const blindSpots = z.object({
  open_hotels: z.number(),
  /** One entry, however many they are. */
  unscored: z.array(hotel),
  /** An expected source, with the hotels where it has never arrived. */
  missing_sources: z.array(z.object({ source, hotels: z.array(hotel) })),
  /** The largest gap first. */
  missing_agents: z.array(hotel.extend({ agents: z.number(), expected_machines: z.number() })),
});
export type BlindSpots = z.output<typeof blindSpots>;

const weightFall = weightNote.extend({
  /** Those that it lowered, with the points that each lost as a negative number, the furthest first. */
  hotels: z.array(hotel.extend({ points: z.number() })),
  was_rolled_back: z.boolean(),
});
export type WeightFall = z.output<typeof weightFall>;

const attention = z.object({
  /** At hidden and closed hotels too. Each is an entry, listed or not. */
  urgent: urgent.optional(),
  blind_spots: blindSpots.optional(),
  /** Reasons to doubt the data, or to fear for it, such as vanished agents or a failed backup. */
  warnings: z.array(warning).optional(),
  /** Lowest cap first. `uncapped` is the score that the hotel would have without it. */
  capped: z.array(
    hotel.extend({
      cap: z.number(),
      uncapped: z.number(),
      source: source.nullable(),
      /** An urgent finding names its cause, and is counted in its place. */
      has_urgent_finding: z.boolean().optional(),
    }),
  ),
  /**
   * The five largest since seven days ago, or since the first record of a newer hotel, and every drop that raised
   * an alert in that time and has not been made up. For those, `before` is the score that the alert named.
   * Each is judged without `weight_points`.
   */
  drops: z.array(
    hotel.extend({
      before: z.number(),
      after: z.number(),
      /** The part of `after` less `before` that came from edits of weights, if any. */
      weight_points: z.number().optional(),
      reason: reason.optional(),
      alerted_at: instant.optional(),
      /** It fell to the cap of an urgent finding, which is counted in its place. Five of these come besides the others. */
      has_urgent_finding: z.boolean().optional(),
    }),
  ),
  /** The edits of weights in the last seven days that lowered a score, newest first. They are news, and not counted. */
  weight_changes: z.array(weightFall).optional(),
  /** `since` is the oldest last arrival among its hotels. */
  stale: z.array(z.object({ source, since: instant, hotels: z.array(hotel) })),
  /** Only for those who may link sites, and have every hotel. */
  unlinked: z.array(z.object({ source, sites: z.array(z.string()) })),
  /** Admins whose list of hotels has no effect. Only for those who may grant roles. */
  listed_admins: z
    .array(z.object({ pid: z.number(), name: z.string(), hotels: z.array(z.string()) }))
    .optional(),
  /** Oldest first. */
  disputes: z.array(
    z.object({
      pid: z.number(),
      property_name: z.string(),
      kind: z.enum(DISPUTE_KINDS),
      source: source.optional(),
      criterion: z.string().optional(),
      subject: z.string(),
      asked_at: instant,
    }),
  ),
});
export type Attention = z.output<typeof attention>;

export const getAttention = defineCall({
  method: 'GET',
  path: '/attention',
  summary: "What needs attention among the caller's hotels",
  permission: 'scores.read',
  scope: 'hotels',
  answer: attention,
});

export const countAttention = defineCall({
  method: 'GET',
  path: '/attention/count',
  summary: 'The number of entries in all of those lists',
  permission: 'scores.read',
  scope: 'hotels',
  answer: z.object({ count: z.number() }),
});

export const getUrgent = defineCall({
  method: 'GET',
  path: '/attention/urgent',
  summary: "How many findings are urgent at the caller's hotels, or at one of them, and the worst one",
  permission: 'scores.read',
  scope: 'hotels',
  query: z.object({ propertyPid: pid.optional() }),
  answer: urgent,
});
