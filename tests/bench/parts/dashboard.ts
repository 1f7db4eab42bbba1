import { heading, repeat, sample, showP95, showTimes, timed } from '../figures.ts';
import { nthHotel } from '../groups.ts';
import { PAGE_CALLS, type PathOf } from '../page-calls.ts';
import type { Stage } from '../stage.ts';
import { editWeight } from './work.ts';

const FROM_MEMORY = { most: 40, shareMs: 400 };

/** Times a call that was just made, and then as the first after a rescoring, which empties the server's cache. */
export async function showBothWays(stage: Stage, name: string, pathOf: PathOf, target?: number, colds = 3) {
  const call = (nth: number) => stage.get(pathOf({ hotel: nthHotel(stage.group, nth), nth }));
  const after = (before: (nth: number) => Promise<unknown>) => (nth: number) =>
    before(nth).then(() => timed(() => call(nth)));

  showP95(`${name}, from memory`, await sample(after(call), FROM_MEMORY), target);
  const rescore = () => editWeight(stage);
  showTimes(`${name}, cold`, await repeat(colds, after(rescore)), target);
}

export async function measureDashboard(stage: Stage) {
  heading("The dashboard's calls, from memory and cold");
  for (const [name, pathOf] of Object.entries(PAGE_CALLS)) {
    if (/^Dashboard|^Leaderboard: a year/.test(name) && stage.only.test(name))
      await showBothWays(stage, name, pathOf, stage.group.targets.call);
  }
}
