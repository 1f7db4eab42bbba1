import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId } from '../catalogue/index.ts';
import { day, pid } from '../fields.ts';
import { REQUIREMENT_IDS } from '../requirements.ts';

const MOST_CHOSEN_HOTELS = 5000;
/** Three years, which is longer than the ledger is kept by default. */
export const LONGEST_EVIDENCE_DAYS = 1096;

/** These count days, added up over the hotels. */
export const GAPS_IN_HOTEL_DAYS = [
  'no_source',
  'stale',
  'closed',
  'not_measured',
  'partly_measured',
  'no_attestation',
  'bare_tick',
  'not_applicable',
] as const;

const GAP_KINDS = [
  // These count days of the period, and name no hotel.
  'not_covered',
  'not_in_use',
  ...GAPS_IN_HOTEL_DAYS,
  // These count findings at the period's end: any that was overdue, faults, and past events that had yet to fade.
  'overdue',
  'open',
  'fading',
  // This counts machines at the period's end.
  'not_scanned',
  // This counts the failed results at the period's end that came as numbers, and so are no finding.
  'unlisted',
  // These count approvals.
  'accepted_risk',
  'no_files',
  'self_approved',
] as const;
export type GapKind = (typeof GAP_KINDS)[number];

const gap = z.object({
  kind: z.enum(GAP_KINDS),
  /** The source that it is about, unless it is about attestations. */
  source: sourceId.nullable(),
  count: z.number(),
  /** Each one's part of `count`, the largest first. */
  hotels: z.array(z.object({ pid: z.number(), count: z.number() })),
  /** For `partly_measured`: the checks that had no data. */
  checks: z.array(z.string()).optional(),
});
export type Gap = z.output<typeof gap>;

const support = z.object({
  /** The hotels that had current data, or a standing attestation, on at least one day. */
  hotels: z.number(),
  /** On how many days they had, added up over the hotels, and of how many. */
  days: z.number(),
  of_days: z.number(),
  /** For an own source: the longest that its data counted as current. */
  stale_after_days: z.number().optional(),
  /** The last recorded day's figures, of the hotels whose data was current on it. */
  at_end: z
    .object({
      day,
      hotels: z.number(),
      totals: z.array(z.object({ figure: z.string(), count: z.number() })),
      shares: z.array(z.object({ criterion: z.string(), count: z.number(), of: z.number() })),
      /** For an own source, most faults first. `of` is null where the check counts open rows. */
      checks: z
        .array(z.object({ criterion: z.string(), count: z.number(), of: z.number().nullable() }))
        .optional(),
    })
    .nullable(),
  /** Of the days that the ledger covers. */
  findings: z
    .object({
      opened: z.number(),
      fixed: z.number(),
      median_days_to_fix: z.number().nullable(),
      false_positives: z.number(),
    })
    .nullable(),
  /** The approved ones that stood on a day of the period, and their files. */
  attestations: z.object({ approved: z.number(), files: z.number() }).nullable(),
});
export type Support = z.output<typeof support>;

export const EVIDENCE_STATUSES = ['no_evidence', 'gaps', 'no_gaps_found'] as const;
export type EvidenceStatus = (typeof EVIDENCE_STATUSES)[number];

const requirement = z.object({
  /** Own sources of one template share it, and differ in `source`. */
  id: z.enum(REQUIREMENT_IDS),
  pci: z.array(z.string()),
  cis: z.array(z.string()),
  status: z.enum(EVIDENCE_STATUSES),
  /** With these, `GET /findings` lists its findings. Both are null for an attestation. */
  source: sourceId.nullable(),
  category: z.string().nullable(),
  /** The manual groups that came from its template. */
  group_pids: z.array(z.number()),
  /** Null when nothing supports it. */
  support: support.nullable(),
  gaps: z.array(gap),
});
export type Requirement = z.output<typeof requirement>;

/** Days of which the ledger, the machines' history or the daily records can say nothing. */
const notCovered = z.object({ by: z.enum(['ledger', 'machines', 'records']), from: day, to: day });
export type NotCovered = z.output<typeof notCovered>;

const named = z.object({ id: z.string(), name: z.string() });

const evidence = z.object({
  from: day,
  /** Today at the latest. */
  to: day,
  /** The period reaches today, so its figures may yet change. */
  is_unfinished: z.boolean(),
  /** As they were named at the period's end. */
  hotels: z.array(z.object({ pid: z.number(), name: z.string(), code: z.string() })),
  /** Those that existed in the period, with their checks, as they were last named in it. */
  own_sources: z.array(named.extend({ id: sourceId, checks: z.array(named) })),
  not_covered: z.array(notCovered),
  requirements: z.array(requirement),
});
export type Evidence = z.output<typeof evidence>;

export const getEvidence = defineCall({
  method: 'GET',
  path: '/evidence',
  summary: 'What supports each requirement in a period, by default last month, and the gaps',
  permission: 'evidence.read',
  scope: 'hotels',
  query: z.object({
    from: day.optional(),
    to: day.optional(),
    /** Repeated, or separated by commas. */
    propertyPids: z
      .preprocess<unknown, z.ZodArray<typeof pid>, string>(
        (given: unknown) =>
          [given].flat().flatMap((part) => (typeof part === 'string' ? part.split(',') : part)),
        z.array(pid).max(MOST_CHOSEN_HOTELS),
      )
      .optional(),
  }),
  answer: evidence,
});
