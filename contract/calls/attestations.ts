import { z } from 'zod';
import { TEMPLATE_IDS } from '../attestation-templates.ts';
import { defineCall } from '../call.ts';
import { day, instant, listQuery, nothing, pid, pidParams, requiredText, text, total } from '../fields.ts';
import { MIB } from '../sizes.ts';
import { notApplicable } from './manual-entries.ts';

export const LONGEST_NOTE = 2000;
export const LONGEST_REJECTION = 1000;
export const LARGEST_FILE_BYTES = 10 * MIB;
/** In one attestation. */
export const MOST_FILES = 5;

export const FILE_TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/heic', 'application/pdf'] as const;
export type FileType = (typeof FILE_TYPES)[number];

const file = z.object({
  pid: z.number(),
  /** With the extension of what it holds, whatever it was sent as. */
  name: z.string(),
  media_type: z.enum(FILE_TYPES),
  /** In bytes. */
  size: z.number(),
  /** In hexadecimal. */
  sha256: z.string(),
});
export type AttestationFile = z.output<typeof file>;

/** One is `lapsed` if nothing was left to attest while it waited, as when its group is deleted or its hotel sold. */
export const ATTESTATION_STATUSES = ['waiting', 'approved', 'rejected', 'withdrawn', 'lapsed'] as const;
export type AttestationStatus = (typeof ATTESTATION_STATUSES)[number];

/** A manual group or a quest, at one hotel. One of the two pids is null. */
const subject = z.object({
  property_pid: z.number(),
  property_name: z.string(),
  group_pid: z.number().nullable(),
  quest_pid: z.number().nullable(),
  name: z.string(),
});

/** One submission. Its `name` is the one that its group or quest had then. */
const attestation = subject.extend({
  pid: z.number(),
  status: z.enum(ATTESTATION_STATUSES),
  note: z.string(),
  files: z.array(file),
  submitted_by: z.string(),
  submitted_at: instant,
  /** Who approved, rejected or withdrew it. */
  decided_by: z.string().nullable(),
  decided_at: instant.nullable(),
  /** What the decider wrote. A rejection always has one. */
  reason: z.string(),
  /** The last day that it counts, or while it waits, that it would count. Null if it has no end, or never counted. */
  valid_until: day.nullable(),
  /** A sole admin approved their own. */
  is_self_approved: z.boolean(),
  may_decide: z.boolean(),
  may_withdraw: z.boolean(),
});
export type Attestation = z.output<typeof attestation>;

/** The most pressing first. `never` is also a group that was switched off, or a quest that was reopened. */
export const DUTY_STATES = [
  'expired',
  'rejected',
  'expiring',
  'never',
  'waiting',
  'valid',
  'not_applicable',
] as const;
export type DutyState = (typeof DUTY_STATES)[number];

/** The states in which the hotel has something to submit. */
export const TO_DO_STATES = ['expired', 'rejected', 'expiring', 'never'] as const satisfies DutyState[];

/** Something that a hotel has to attest. */
const duty = subject.extend({
  description: z.string(),
  template: z.enum(TEMPLATE_IDS).nullable(),
  validity_days: z.number().nullable(),
  asks_evidence: z.boolean(),
  /** A rejected renewal leaves it `valid` or `expiring`, and shows in `latest`. */
  state: z.enum(DUTY_STATES),
  /** Whether it counts today, as it may while a renewal is `waiting`. */
  is_in_force: z.boolean(),
  /** The last day that it counts, or counted. */
  valid_until: day.nullable(),
  /** The newest submission that is waiting, approved or rejected. */
  latest: attestation.nullable(),
  not_applicable: notApplicable.nullable(),
  may_submit: z.boolean(),
});
export type Duty = z.output<typeof duty>;

const subjectFilters = { propertyPid: pid.optional(), group_pid: pid.optional(), quest_pid: pid.optional() };

const dutyQuery = listQuery('pressing', 'name', 'property_name', 'valid_until').extend({
  ...subjectFilters,
  kind: z.enum(['group', 'quest']).optional(),
  /** `to_do` is any of expired, rejected, expiring and never. */
  state: z.enum([...DUTY_STATES, 'to_do']).optional(),
});
export type DutyQuery = z.output<typeof dutyQuery>;

export const listDuties = defineCall({
  method: 'GET',
  path: '/attestations/duties',
  summary: "What each of the caller's hotels has to attest, and where it stands: the most pressing first",
  permission: 'scores.read',
  scope: 'hotels',
  query: dutyQuery,
  answer: z.object({
    duties: z.array(duty),
    total,
    /** How many are in each state, whatever `state` and `search` are. */
    counts: z.record(z.enum(DUTY_STATES), z.number()),
  }),
});

const attestationQuery = listQuery('waiting_first', 'submitted_at', 'name', 'property_name').extend({
  ...subjectFilters,
  status: z.enum(ATTESTATION_STATUSES).optional(),
  may_decide: z.stringbool().optional(),
});
export type AttestationQuery = z.output<typeof attestationQuery>;

export const listAttestations = defineCall({
  method: 'GET',
  path: '/attestations',
  summary: "The submissions of the caller's hotels: those waiting first, then the newest",
  permission: 'scores.read',
  scope: 'hotels',
  query: attestationQuery,
  answer: z.object({ attestations: z.array(attestation), total }),
});

export const getAttestation = defineCall({
  method: 'GET',
  path: '/attestations/:pid',
  summary: 'One submission',
  permission: 'scores.read',
  scope: 'hotels',
  params: pidParams,
  answer: z.object({ attestation }),
});

export const uploadAttestationFile = defineCall({
  method: 'POST',
  path: '/dashboard/:pid/attestation-files',
  summary: 'Upload a JPEG, PNG, WebP, HEIC or PDF of up to 10 MiB, to submit within a day',
  permission: 'attestations.submit',
  scope: 'hotel',
  params: pidParams,
  query: z.object({ name: requiredText(1000) }),
  body: 'file',
  answer: z.object({ file }),
});

export const discardAttestationFile = defineCall({
  method: 'DELETE',
  path: '/attestation-files/:pid',
  summary: "Delete one of the caller's uploads that has not been submitted",
  permission: 'attestations.submit',
  scope: 'hotels',
  params: pidParams,
  answer: nothing,
});

export const downloadAttestationFile = defineCall({
  method: 'GET',
  path: '/attestation-files/:pid/download',
  summary: 'A submitted file, as an attachment',
  permission: 'scores.read',
  scope: 'hotels',
  params: pidParams,
  answer: 'file',
});

const submission = z.object({
  /** One of these two. */
  group_pid: pid.nullish(),
  quest_pid: pid.nullish(),
  note: text(LONGEST_NOTE).optional(),
  /** The caller's uploads for this hotel. A group that asks for evidence needs at least one. */
  file_pids: z.array(pid).max(MOST_FILES).optional(),
});
export type Submission = z.output<typeof submission>;

export const submitAttestation = defineCall({
  method: 'POST',
  path: '/dashboard/:pid/attestations',
  summary:
    'Say that a manual group, or a quest with no criterion, is done at a hotel. It counts once approved',
  permission: 'attestations.submit',
  scope: 'hotel',
  params: pidParams,
  body: submission,
  answer: z.object({ attestation }),
});

export const withdrawAttestation = defineCall({
  method: 'POST',
  path: '/attestations/:pid/withdraw',
  summary: "Withdraw one of the caller's submissions while it waits",
  permission: 'attestations.submit',
  scope: 'hotels',
  params: pidParams,
  answer: z.object({ attestation }),
});

const verdict = z.object({
  status: z.enum(['approved', 'rejected']),
  /** Required for a rejection. */
  reason: text(LONGEST_REJECTION).optional(),
});
export type Verdict = z.output<typeof verdict>;

export const decideAttestation = defineCall({
  method: 'PATCH',
  path: '/attestations/:pid',
  summary: "Approve or reject someone else's waiting submission, and rescore its hotel",
  permission: 'attestations.decide',
  scope: 'hotels',
  params: pidParams,
  body: verdict,
  answer: z.object({ attestation }),
});
