// Where a server limits sessions, a page outlives its session: it is covered, and kept for the same user's return.
import { useSyncExternalStore } from 'react';

/** `discarded` is final: the page is about to load afresh. */
type LockState = 'unwatched' | 'open' | 'locked' | 'discarded';

let state: LockState = 'unwatched';
const listeners = new Set<() => void>();
let waiting: (() => void)[] = [];

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const sessionLock = {
  /** Whether the page stays when its session ends. */
  isWatched: () => state !== 'unwatched',
  isLocked: () => state === 'locked' || state === 'discarded',

  set(next: LockState): void {
    if (state === 'discarded' || (state === 'unwatched' && next !== 'open')) return;
    state = next;
    if (next === 'open') for (const resume of waiting) resume();
    if (next !== 'locked') waiting = [];
    for (const listener of listeners) listener();
  },

  /** Settles once the same user is back, and never if the page is given up. */
  reopened: () => new Promise<void>((resume) => waiting.push(resume)),
};

export const useLockState = (): LockState => useSyncExternalStore(subscribe, () => state);

/** A browser's tabs share one session, and tell each other here when it changes hands. */
export const otherTabs = new BroadcastChannel('session');

/**
 * A covered dialog still listens to the whole window: Escape would close it, and its focus trap would swallow Tab.
 * Call this before any screen listens, so that it comes first.
 */
export function keepInputFromLockedPage(): void {
  const keepFromPage = (event: Event) => sessionLock.isLocked() && event.stopImmediatePropagation();
  for (const type of ['keydown', 'mousedown', 'touchstart', 'touchmove', 'wheel', 'drop'])
    window.addEventListener(type, keepFromPage, { capture: true, passive: true });
}
