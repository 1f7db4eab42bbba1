import { show, timed } from './figures.ts';
import type { Stage } from './stage.ts';

/** Times `work`, and makes one call after another with no pause for as long as it runs, so that no wait is missed. */
export async function whileCalling({ get }: Stage, work: () => Promise<unknown>) {
  const state = { isRunning: true };
  async function call() {
    let longest = 0;
    while (state.isRunning) longest = Math.max(longest, await timed(() => get('/users/me')));
    return longest;
  }
  const [longestWait, ms] = await Promise.all([call(), timed(work).finally(() => (state.isRunning = false))]);
  return { ms, longestWait };
}

export function showWait({ group }: Stage, name: string, longestWait: number) {
  show(`${name}: another call's longest wait`, longestWait, 'ms', { atMost: group.targets.wait });
}
