import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { hasStatus } from './problem.ts';

/** The key of the signed-in user, who is null once the server has refused the session. */
export const SESSION_KEY = ['call', 'session'];

function noticeEndedSession(error: Error) {
  // The host discards its credentials only when `/users/me` refuses them.
  if (hasStatus(error, 401)) void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeEndedSession }),
  mutationCache: new MutationCache({ onError: noticeEndedSession }),
  defaultOptions: {
    // A server on this computer is reachable when the network is not, and a failure is shown with Retry.
    queries: { networkMode: 'always', retry: false, staleTime: 15_000 },
    mutations: { networkMode: 'always' },
  },
});

/** Reloads what is on screen, and marks the rest as out of date. It covers the keys that begin with `call`. */
export const refreshCalls = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['call'] });
