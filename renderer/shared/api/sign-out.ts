import { bridge } from '../host/bridge.ts';
import { toast } from '../toast.tsx';
import { wordProblem } from './problem.ts';
import { otherTabs, sessionLock } from './session-lock.ts';

/** Unlike a session that runs out, it keeps no page, in this tab or another. */
export async function signOut(): Promise<void> {
  const wasWatched = sessionLock.isWatched();
  sessionLock.set('unwatched');
  const outcome = await bridge.signOut();
  if (outcome.ok) return otherTabs.postMessage('signed-out');
  if (wasWatched) sessionLock.set('open');
  toast.error(wordProblem(outcome.problem));
}
