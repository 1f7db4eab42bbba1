import { z } from 'zod';
import { defineCall } from '../call.ts';
import { instant, listQuery, total } from '../fields.ts';

/** The desktop app names its computer in this, percent-encoded. */
export const COMPUTER_HEADER = 'x-app-computer';

export const DEVICE_KEPT_DAYS = 90;

/** All but `user` and `last_seen_at` rest on the device's own word. */
const device = z.object({
  pid: z.number(),
  user: z.object({ pid: z.number(), name: z.string(), email: z.string() }),
  /** Null for the desktop app. */
  browser: z.string().nullable(),
  system: z.string().nullable(),
  /** A browser gives none, nor does the app of release 0.1.0. */
  computer: z.string().nullable(),
  /** Null for a browser, and for an app that states no readable version. */
  app_version: z.string().nullable(),
  /** Null when there is no version to compare, or no minimum. */
  is_below_minimum: z.boolean().nullable(),
  /** To five minutes. */
  last_seen_at: instant,
});
export type Device = z.output<typeof device>;

export const listDevices = defineCall({
  method: 'GET',
  path: '/devices',
  summary: 'The desktop apps and browsers of the last 90 days, of the users whom the caller may list',
  permission: 'users.read',
  scope: 'hotels',
  query: listQuery('user', 'computer', 'system', 'app_version', 'last_seen_at'),
  answer: z.object({ devices: z.array(device), total }),
});
