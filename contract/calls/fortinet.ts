import { z } from 'zod';
import { defineCall } from '../call.ts';
import { instant, listQuery, nothing, pidParams, text, total } from '../fields.ts';
import { problem } from '../problem.ts';
import { importQuery, importResult } from './imports.ts';
import { setting, vendorCalls } from './vendor.ts';

export const fortinetCalls = vendorCalls('fortinet', {
  apiUrl: setting,
  apiVersion: setting,
  authUrl: setting,
  authClientId: setting,
  authGrantType: setting,
  /** A FortiCloud API user's ID. The v1 protocol calls it an e-mail. */
  apiKeyEmail: setting,
  apiKeyPassword: setting,
});

/** The levels whose lines are stored in full, worst first. An emergency is scored as an alert. */
export const STORED_LEVELS = ['emergency', 'alert', 'critical', 'error', 'warning'] as const;
export type StoredLevel = (typeof STORED_LEVELS)[number];

/** The largest log file that an import takes, as it is sent. */
export const LARGEST_LOG_BYTES = 256 * 1024 * 1024;

export const deleteFirewallSite = defineCall({
  method: 'DELETE',
  path: '/api/fortinet/sites/:pid',
  summary: "Delete a firewall's site with its logs. It comes back, unlinked, if the firewall logs again",
  permission: 'settings.edit',
  scope: 'group',
  params: pidParams,
  answer: nothing,
});

/** `search_in=all` reads a line's own text in this many of the newest. Reading millions would take many seconds. */
export const NEWEST_LINES_SEARCHED = 50_000;

export const listFirewallLogs = defineCall({
  method: 'GET',
  path: '/api/fortinet/logs',
  summary: 'Log lines of level warning or worse, newest first, searched by site',
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('date', 'site', 'name', 'level', 'device_name', 'type', 'sub_type').extend({
    level: z.enum(STORED_LEVELS).optional(),
  }),
  answer: z.object({
    logs: z.array(
      z.object({
        site: z.string(),
        level: z.string(),
        device_name: z.string(),
        type: z.string(),
        sub_type: z.string(),
        message: z.string(),
        date: instant.optional(),
        log_id: z.string().optional(),
      }),
    ),
    total,
  }),
});

const perLevel = z.object({
  critical: z.number(),
  error: z.number(),
  warning: z.number(),
  alert: z.number(),
});
const axisScore = z.number().nullable();

export const listFirewallScores = defineCall({
  method: 'GET',
  path: '/api/fortinet/scores',
  summary:
    "Each firewall's lines per level over the 30 days up to its newest, and the scores it would earn alone",
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('site', 'name', 'critical', 'error', 'warning', 'alert', 'days_heard'),
  answer: z.object({
    scores: z.array(
      perLevel.extend({
        site: z.string(),
        a: axisScore,
        c: axisScore,
        e: axisScore,
        pid: z.number().optional(),
        serial: z.string().optional(),
        /** What the score counts: each log id once a day, however often it came. */
        counted: perLevel.optional(),
        /** Lines of level notice or below, which only show that the firewall was heard from. */
        other_lines: z.number().optional(),
        days_heard: z.number().optional(),
        last_arrival_at: instant.optional(),
      }),
    ),
    total,
  }),
});

export const importFirewallLogs = defineCall({
  method: 'POST',
  path: '/api/fortinet/import',
  summary: 'Import a FortiGate log file: key=value, CSV or CEF, plain or gzipped',
  permission: 'settings.edit',
  scope: 'group',
  query: importQuery.extend({
    /** The site that takes lines which name no firewall: its name, serial or id, or a new name. */
    site: text(200).optional(),
  }),
  body: 'file',
  answer: importResult,
});

const syslogListener = z.object({
  port: z.number(),
  allowed_senders: z.array(z.string()),
  received: z.number(),
  last_line_at: instant.nullable(),
  /** Lines that could not be read. */
  rejected: z.number(),
  last_rejection: z.object({ sender: z.string(), problem }).nullable(),
  /** Datagrams and connections from senders that are not allowed. */
  refused: z.number(),
  last_refused_sender: z.string().nullable(),
  /** UDP lines dropped by the rate limit, or because the backlog was full. */
  dropped: z.number(),
  /** Whether the last batch could not be stored. It is kept and tried again. */
  is_failing: z.boolean(),
});
export type SyslogListener = z.output<typeof syslogListener>;

export const getSyslogStatus = defineCall({
  method: 'GET',
  path: '/api/fortinet/syslog',
  summary: "This server's syslog listener, with its counts since the server started. Null while it is off",
  permission: 'settings.read',
  scope: 'group',
  answer: z.object({ listener: syslogListener.nullable() }),
});
