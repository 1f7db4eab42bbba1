import type { HostState } from '#contract/bridge.ts';
import { metaQuery } from '#renderer/shared/api/meta.ts';
import { queryClient } from '#renderer/shared/api/query-client.ts';
import { sessionLock } from '#renderer/shared/api/session-lock.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { hasServer } from '#renderer/shared/host/host-state.ts';

const serverOf = (state: HostState) => `${hasServer(state)} ${state.mode} ${state.serverAddress}`;

/** What was answered to one user, or by one server, must not be shown for the next. */
export function forgetAnswersWithTheirSession(): void {
  let last: HostState | undefined;
  void bridge.state().then((state) => (last ??= state));

  bridge.subscribe((event) => {
    if (event.type !== 'state') return;
    const { state } = event;
    const isOtherServer = !last || serverOf(last) !== serverOf(state);
    // A page that outlives its session keeps its answers: the lock gives it back only to the same user.
    const isOtherSession = last?.signedIn !== state.signedIn && !sessionLock.isWatched();
    if (isOtherServer || isOtherSession) {
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== metaQuery.queryKey[0] });
    }
    if (isOtherServer) void queryClient.resetQueries({ queryKey: metaQuery.queryKey });
    last = state;
  });
}
