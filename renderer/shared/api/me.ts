import { queryOptions } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { getMe, type User } from '#contract/calls/users.ts';
import { send } from './client.ts';
import { hasStatus } from './problem.ts';
import { SESSION_KEY } from './query-client.ts';

export interface Me extends User {
  /** Missing on a server that has no roles. Screens ask `useCan()`. */
  permissions?: string[];
}

async function loadMe(): Promise<Me | null> {
  try {
    const { user, permissions } = await send(getMe);
    return user ? { ...user, permissions } : null;
  } catch (error) {
    // A plain v1 server may also say "nobody" by a 200 without success.
    if (hasStatus(error, 200, 401)) return null;
    throw error;
  }
}

/** The signed-in user, or null. */
export const sessionQuery = queryOptions({ queryKey: SESSION_KEY, queryFn: loadMe });

export const MeContext = createContext<Me | null>(null);

/** The signed-in user, for screens inside the shell. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error('useMe() was called outside the signed-in routes.');
  return me;
}
