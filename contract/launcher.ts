// Where there is no desktop, a launcher offers the first screen to a browser. These are its calls, none of them v1's.
import { z } from 'zod';
import type { HostState } from './bridge.ts';
import { firstAdmin } from './local-server.ts';

export const LAUNCHER_PATH = '/launcher';

/** The one-time link is `/welcome#key=…`. Browsers send no fragment to a server, so the key reaches no log. */
export const KEY_PARAMETER = 'key';

export type LauncherState = Pick<HostState, 'mode' | 'server'>;

const keyed = z.object({ key: z.string() });
const answer = z.custom<LauncherState>(
  (value) => typeof value === 'object' && value !== null && 'server' in value,
);

export const getLauncherState = { path: '/state', body: keyed, answer };
export const startOnLauncher = {
  path: '/start',
  body: keyed.extend({ mode: z.enum(['local', 'demo']) }),
  answer,
};
export const createAdminOnLauncher = {
  path: '/first-admin',
  body: keyed.extend({ admin: firstAdmin }),
  answer,
};
