import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId } from '../catalogue/index.ts';
import { day, instant, listQuery, pid, pidParams, requiredText, text, total } from '../fields.ts';

export const LONGEST_REASON = 1000;

export const findingId = z.string().min(1).max(2000);

export const DISPUTE_KINDS = ['false_positive', 'accepted_risk'] as const;
export type DisputeKind = (typeof DISPUTE_KINDS)[number];

/**
 * A risk is `expired` from its expiry date on, whether it was upheld or still waiting. So is any request whose
 * finding went while it waited, which `closed_on` tells apart.
 */
export const DISPUTE_STATUSES = ['waiting', 'upheld', 'rejected', 'revoked', 'expired'] as const;
export type DisputeStatus = (typeof DISPUTE_STATUSES)[number];

export const disputeMark = z.object({
  pid: z.number(),
  kind: z.enum(DISPUTE_KINDS),
  status: z.enum(DISPUTE_STATUSES),
  /** The day on which an accepted risk is back on the fix list. */
  expires_on: day.nullable(),
});

/** Copies the finding's text, since the finding may be gone by the time the dispute is read. */
const dispute = disputeMark.extend({
  property_pid: z.number(),
  property_name: z.string(),
  source: sourceId,
  criterion: z.string(),
  subject: z.string(),
  detail: z.string(),
  /** The day of the event, or on which the fault was first found. Null if that is not known. */
  found_on: day.nullable(),
  reason: z.string(),
  asked_by: z.string(),
  asked_at: instant,
  /** Who upheld, rejected or revoked it last. */
  decided_by: z.string().nullable(),
  decided_at: instant.nullable(),
  note: z.string(),
  /** The day on which its source no longer had the finding, so that nothing was left to decide. */
  closed_on: day.nullable(),
  /** Whether it is waiting, and the caller may decide it. */
  may_decide: z.boolean(),
});
export type Dispute = z.output<typeof dispute>;

const disputeQuery = listQuery('waiting_first', 'asked_at', 'property_name', 'subject').extend({
  status: z.enum(DISPUTE_STATUSES).optional(),
  propertyPid: pid.optional(),
  may_decide: z.stringbool().optional(),
});
export type DisputeQuery = z.output<typeof disputeQuery>;

export const listDisputes = defineCall({
  method: 'GET',
  path: '/disputes',
  summary: "The disputes of the caller's hotels: those waiting first, then the newest",
  permission: 'scores.read',
  scope: 'hotels',
  query: disputeQuery,
  answer: z.object({ disputes: z.array(dispute), total }),
});

const disputeRequest = z.object({
  finding_id: findingId,
  kind: z.enum(DISPUTE_KINDS),
  reason: requiredText(LONGEST_REASON),
  /** Required for an accepted risk, and after today. */
  expires_on: day.nullish(),
});
export type DisputeRequest = z.output<typeof disputeRequest>;

export const openDispute = defineCall({
  method: 'POST',
  path: '/dashboard/:pid/disputes',
  summary: "Marks one of a hotel's findings as a false positive, or asks to accept its risk",
  permission: 'disputes.open',
  scope: 'hotel',
  params: pidParams,
  body: disputeRequest,
  answer: z.object({ dispute }),
});

const DECISIONS = ['upheld', 'rejected', 'revoked'] as const;
export type Decision = (typeof DECISIONS)[number];

export const decideDispute = defineCall({
  method: 'PATCH',
  path: '/disputes/:pid',
  summary: 'Upholds or rejects a waiting dispute, or revokes one that was upheld',
  permission: 'disputes.decide',
  scope: 'hotels',
  params: pidParams,
  body: z.object({ status: z.enum(DECISIONS), note: text(LONGEST_REASON).optional() }),
  answer: z.object({ dispute }),
});
