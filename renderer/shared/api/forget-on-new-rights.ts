import type { Query } from '@tanstack/react-query';
import { listSourceNames } from '#contract/calls/source-names.ts';
import { type Me, sessionQuery } from './me.ts';
import { hotelsOf } from './permissions.ts';
import { isSame } from './edits.ts';
import { isSession, queryClient } from './query-client.ts';

const rightsOf = (me: Me) => [me.is_admin, me.permissions, hotelsOf(me)];

/** The shell stands on these two. The names of sources are the same for everyone. */
const isKept = (call: Query) => isSession(call) || call.queryKey[1] === listSourceNames.path;

/**
 * Drops every answer when the signed-in user's role, hotels or hotel codes change, and reloads what is on screen.
 * A refusal that leaves them as they were reloads nothing, so it cannot lead to another.
 */
export function forgetAnswersWithTheirRights(): void {
  let last: Me | null | undefined;
  queryClient.getQueryCache().subscribe(({ query }) => {
    if (!isSession(query)) return;
    const me = queryClient.getQueryData(sessionQuery.queryKey);
    const hasOtherRights = last && me && !isSame(rightsOf(last), rightsOf(me));
    last = me;
    if (hasOtherRights)
      void queryClient.resetQueries({ queryKey: ['call'], predicate: (call) => !isKept(call) });
  });
}
