import { use, useEffect, useState, useSyncExternalStore } from 'react';
import type { HostState } from '#contract/bridge.ts';
import { bridge } from './bridge.ts';

let latest: HostState | undefined;

bridge.subscribe((event) => {
  if (event.type === 'state') latest = event.state;
});

/** Settles when the host first answers. */
export const firstHostState = bridge.state().then((state) => (latest ??= state));

/** Waits for the host without suspending, since React keeps a Suspense fallback on screen for 300 ms. */
export function useHasHostAnswered(): boolean {
  const [hasAnswered, setHasAnswered] = useState(latest !== undefined);
  useEffect(() => void firstHostState.finally(() => setHasAnswered(true)), []);
  return hasAnswered;
}

/** The host's state, kept current. Suspends until the host first answers. */
export function useHostState(): HostState {
  return useSyncExternalStore(subscribe, () => latest) ?? use(firstHostState);
}

const subscribe = (onChange: () => void) => bridge.subscribe(onChange);

/** Whether there is a server to sign in to. Until there is, the first screen is the only one. */
export const hasServer = ({ server }: HostState) => server.status === 'ready' || server.status === 'lost';
