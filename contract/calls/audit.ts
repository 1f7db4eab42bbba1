import { z } from 'zod';
import { defineCall } from '../call.ts';
import { day, instant, listQuery, nothing, pid, requiredText, total } from '../fields.ts';

export const AUDIT_KINDS = ['sign-in', 'change', 'export'] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];

export const AUDIT_ORIGINS = ['session', 'api', 'command'] as const;

const values = z.record(z.string(), z.unknown());
export type AuditValues = z.output<typeof values>;

const auditEntry = z.object({
  pid: z.number(),
  at: instant,
  /** An e-mail address. For a refused sign-in it is the one that was typed. */
  actor: z.string(),
  /** Null for a command, a refused sign-in, and an entry from version 0.1.0. */
  actor_pid: z.number().nullish(),
  /** The caller's hotels that it concerns. Empty for an entry about an account or the whole group. */
  property_pids: z.array(z.number()).optional(),
  /** Whether it also concerns hotels beyond the caller's. Its subject, address and values are then withheld. */
  has_other_hotels: z.boolean().optional(),
  /** `command` is the command line of the server's own computer, or the desktop app that runs it. */
  via: z.enum(AUDIT_ORIGINS),
  ip: z.string().nullable(),
  kind: z.enum(AUDIT_KINDS),
  /** Translated as `auditActions.<action>`. */
  action: z.string(),
  /** The name of what was acted on. */
  subject: z.string(),
  /** Only the fields that changed. Secrets are masked. */
  before: values.nullable(),
  after: values.nullable(),
});
export type AuditEntry = z.output<typeof auditEntry>;

export const listAuditEntries = defineCall({
  method: 'GET',
  path: '/audit',
  summary: "The audit log of the caller's hotels, newest first, searched in who, what, address and values",
  permission: 'audit.read',
  scope: 'hotels',
  query: listQuery('at', 'actor', 'action', 'subject', 'name').extend({
    kind: z.enum(AUDIT_KINDS).optional(),
    propertyPid: pid.optional(),
    from: day.optional(),
    to: day.optional(),
  }),
  answer: z.object({ entries: z.array(auditEntry), total }),
});

export const noteExport = defineCall({
  method: 'POST',
  path: '/audit/exports',
  summary: 'Note in the audit log that the caller saved a table as a file',
  permission: 'account.edit',
  scope: 'self',
  body: z.object({ table: requiredText(200), rows: z.number().int().min(0) }),
  answer: nothing,
});
