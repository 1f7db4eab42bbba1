import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';
import { instant } from '../fields.ts';
import { spell } from './findings.ts';

const figures = z.object({
  /** The overall score when the alert was raised. */
  score: z.number(),
  /** For a drop: the previous score. */
  before: z.number().optional(),
  /** For a drop: the part of `score` less `before` that came from edits of weights, if any. It is judged without. */
  weight_points: z.number().optional(),
  /** For a cap: the highest score allowed. */
  cap: z.number().optional(),
  /** For a cap: an urgent alert, raised with this one, names its cause. */
  has_urgent_alert: z.boolean().optional(),
});
export type AlertFigures = z.output<typeof figures>;

/** The most urgent first. */
export const ALERT_KINDS = ['cap', 'drop', 'stale'] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

const alert = z.object({
  pid: z.number(),
  kind: z.enum(ALERT_KINDS),
  /** The source that went stale. */
  source: sourceId.nullable(),
  raised_at: instant,
  /** Those within the caller's rights, the worst first. */
  hotels: z.array(figures.extend({ pid: z.number(), name: z.string() })),
});
export type Alert = z.output<typeof alert>;

export const MOST_FINDINGS_IN_ALERT = 30;

const urgentAlert = z.object({
  pid: z.number(),
  raised_at: instant,
  /** How many findings became urgent, within the caller's rights. */
  total: z.number(),
  /** The worst 30 of them. */
  findings: z.array(
    spell.pick({
      pid: true,
      hotel: true,
      source: true,
      criterion: true,
      subject: true,
      detail: true,
      machine: true,
      cap: true,
    }),
  ),
});
export type UrgentAlert = z.output<typeof urgentAlert>;

const alertLists = z.object({
  alerts: z.array(alert),
  /** A list of their own, since released clients refuse a `kind` that they do not know. Both share one run of pids. */
  urgent: z.array(urgentAlert).optional(),
});
export type AlertLists = z.output<typeof alertLists>;

export const listAlerts = defineCall({
  method: 'GET',
  path: '/alerts',
  summary:
    "The newest 100 alerts of each list about the caller's hotels, newest first; with `after`, those above that pid",
  permission: 'scores.read',
  scope: 'hotels',
  query: z.object({ after: z.coerce.number<number>().pipe(z.int32().min(0)).optional() }),
  answer: alertLists,
});

const subscription = z.object({
  alerts: z.boolean(),
  monthly_report: z.boolean(),
  /** A server without the feature `digest` leaves it out. */
  weekly_digest: z.boolean().optional(),
});
export type Subscription = z.output<typeof subscription>;

export const getSubscription = defineCall({
  method: 'GET',
  path: '/account/subscription',
  summary: 'What the caller gets by e-mail',
  permission: 'account.edit',
  scope: 'self',
  answer: z.object({ subscription }),
});

export const updateSubscription = defineCall({
  method: 'PATCH',
  path: '/account/subscription',
  summary: 'Changes what the caller gets by e-mail',
  permission: 'account.edit',
  scope: 'self',
  body: subscription.partial(),
  answer: z.object({ subscription }),
});

export const DROP_POINTS = { min: 1, max: 100 };

const alertSettings = z.object({ drop_points: z.number().min(DROP_POINTS.min).max(DROP_POINTS.max) });

export const getAlertSettings = defineCall({
  method: 'GET',
  path: '/alerts/settings',
  summary: 'The number of points beyond which a drop raises an alert',
  permission: 'scores.read',
  scope: 'shared',
  answer: alertSettings,
});

export const updateAlertSettings = defineCall({
  method: 'PATCH',
  path: '/alerts/settings',
  summary: 'Sets that number, and has the scores looked at anew',
  permission: 'settings.edit',
  scope: 'group',
  body: withExpected(alertSettings),
  answer: alertSettings,
});
