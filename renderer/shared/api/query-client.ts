import { hashKey, MutationCache, QueryCache, QueryClient, type QueryKey } from '@tanstack/react-query';
import { listDashboardProperties } from '#contract/calls/dashboard.ts';
import { listProperties } from '#contract/calls/properties.ts';
import { ApiError, hasStatus } from './problem.ts';
import { sessionLock } from './session-lock.ts';

/** The key of the signed-in user, who is null once the server has refused the session. */
export const SESSION_KEY = ['call', 'session'];

export const isSession = (query: { queryKey: QueryKey }): boolean =>
  hashKey(query.queryKey) === hashKey(SESSION_KEY);

/**
 * A 403 may mean that the user's rights were cut. After a 401, the host discards its credentials only when
 * `/users/me` refuses them too.
 */
function reloadSessionIfRefused(error: Error) {
  if (hasStatus(error, 401, 403)) void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

/** Someone with all hotels gets no 403 for a changed code, and the code that they asked by came from a list. */
function reloadHotelsIfUnknown(error: Error) {
  if (!(error instanceof ApiError) || error.problem.code !== 'no_such_property') return;
  for (const { path } of [listProperties, listDashboardProperties]) {
    void queryClient.invalidateQueries({ queryKey: ['call', path] });
  }
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    // Not for the session's own failure, which would reload it for ever.
    onError: (error, query) => {
      if (!isSession(query)) reloadSessionIfRefused(error);
      reloadHotelsIfUnknown(error);
    },
  }),
  mutationCache: new MutationCache({ onError: reloadSessionIfRefused }),
  defaultOptions: {
    // A server on this computer is reachable when the network is not, and a failure is shown with Retry.
    queries: { networkMode: 'always', retry: false, staleTime: 15_000 },
    mutations: { networkMode: 'always' },
  },
});

/** Reloads what is on screen, and marks the rest as out of date. It covers the keys that begin with `call`. */
export async function refreshCalls(): Promise<void> {
  // Signing in over a locked page would wait for reads that wait for it.
  if (!sessionLock.isLocked()) await queryClient.invalidateQueries({ queryKey: ['call'] });
}
