import { heading, repeat, show, showTimes, timed } from '../figures.ts';
import { PAGE_CALLS, type PathOf } from '../page-calls.ts';
import type { Stage } from '../stage.ts';
import { showBothWays } from './dashboard.ts';

const NAME = "Why the group's score";

const oneLine: PathOf = (turn) =>
  `${PAGE_CALLS[NAME](turn).replace('?', '/hotels?')}&source=sentinelOne&criterion=diskNotEncrypted`;

export async function measureExplanation(stage: Stage) {
  const { targets } = stage.group;
  heading(NAME);
  await showBothWays(stage, NAME, PAGE_CALLS[NAME], targets.groupExplanation, 7);
  const opened = await repeat(5, (nth) => timed(() => stage.get(oneLine({ hotel: 1, nth }))));
  showTimes('The hotels behind one line, which are never kept', opened, targets.groupExplanation);
  const bytes = await stage.get(PAGE_CALLS[NAME]({ hotel: 1, nth: 29 }));
  show('Its answer, over 30 days', bytes / 1000, 'kB', { atMost: targets.groupExplanationKb });
}
