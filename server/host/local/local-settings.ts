import type { Problem } from '#contract/problem.ts';
import { describeProblem, Failure, reasonOf } from '#server/platform/problems/failure.ts';
import { readSettings, type Flags, type Settings } from '#server/platform/settings/settings.ts';

type Variables = Record<string, string | undefined>;

/** A server for this computer alone: on loopback, with the embedded database, whatever the environment says. */
export function localSettings(variables: Variables, flags: Omit<Flags, 'host'>): Settings {
  const local = {
    // Safe because only local users can ask. Otherwise a mistyped address leaves them waiting for a code.
    POSTURE_REVEAL_UNKNOWN_ACCOUNTS: 'true',
    POSTURE_LOG_LEVEL: 'warn',
    ...variables,
    POSTURE_DATABASE_URL: undefined,
    POSTURE_PUBLIC_URL: undefined,
  };
  return readSettings(local, { ...flags, host: '127.0.0.1' });
}

export const problemOf = (error: unknown): Problem =>
  error instanceof Failure
    ? error.problem
    : describeProblem('local_server_failed', { reason: reasonOf(error) });
