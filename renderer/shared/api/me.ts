import { queryOptions } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { getMe, type User } from '#contract/calls/users.ts';
import { send } from './client.ts';
import { hasStatus } from './problem.ts';
import { SESSION_KEY } from './query-client.ts';

async function loadMe(): Promise<User | null> {
  try {
    return (await send(getMe)).user ?? null;
  } catch (error) {
    // A plain v1 server may also say "nobody" by a 200 without success.
    if (hasStatus(error, 200, 401)) return null;
    throw error;
  }
}

/** The signed-in user, or null. */
export const sessionQuery = queryOptions({ queryKey: SESSION_KEY, queryFn: loadMe });

export const MeContext = createContext<User | null>(null);

/** The signed-in user, for screens inside the shell. */
export function useMe(): User {
  const me = use(MeContext);
  if (!me) throw new Error('useMe() was called outside the signed-in routes.');
  return me;
}
