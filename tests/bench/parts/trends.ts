import { addDays } from '#server/platform/time/calendar.ts';
import { heading, repeat, show, showP95, showTimes, timed } from '../figures.ts';
import { today } from '../page-calls.ts';
import type { Stage } from '../stage.ts';
import { asRegionalAdmin } from './calls.ts';
import { editWeight } from './work.ts';

const TARGET = { ms: 50, hotels: 150 };
const CALLS = { 'A year, the group': '/trends', 'A year, by region': '/trends?by=Region' };

const targetOf = ({ group }: Stage) => (group.hotels <= TARGET.hotels ? TARGET.ms : undefined);

/** A server reads a finished month only once, so each of these has one chance, and a year of its own. */
async function showCold(stage: Stage) {
  const yearBefore = addDays(`${addDays(today(), -365).slice(0, 7)}-01`, -1);
  const paths = {
    'A year, the group': '/trends',
    'The year before, by region': `/trends?by=Region&to=${yearBefore}`,
  };
  for (const [name, path] of Object.entries(paths))
    show(`${name}, first after a start`, await timed(() => stage.get(path)), 'ms', {
      atMost: targetOf(stage),
    });
}

async function showWarm(stage: Stage) {
  for (const [name, path] of Object.entries(CALLS)) {
    const time = () => timed(() => stage.get(path));
    await repeat(10, time);
    showP95(`${name}, from memory`, await repeat(50, time), targetOf(stage));
    const rescored = await repeat(3, () => editWeight(stage).then(time));
    showTimes(`${name}, first after a rescoring`, rescored, targetOf(stage));
  }
}

export async function measureTrends(stage: Stage) {
  heading('Trends');
  await showCold(stage);
  await showWarm(stage);
  await asRegionalAdmin(stage, 'The same', showWarm);
}
