import { heading, repeat, showTimes } from '../figures.ts';
import { FINDING_CALLS, FIX_CALLS, HOTEL_CALLS, MACHINE_CALLS } from '../finding-calls.ts';
import type { Stage } from '../stage.ts';
import { asRegionalAdmin, callsOn, showCalls } from './calls.ts';
import { editWeight } from './work.ts';

async function showAll(stage: Stage) {
  await showCalls(stage, FINDING_CALLS, 'findings');
  await showCalls(stage, HOTEL_CALLS, 'hotels');
  await showCalls(stage, MACHINE_CALLS, 'findings');
  await showCalls(stage, FIX_CALLS, 'fixList');
}

export async function measureFindings(stage: Stage) {
  const { admin, group } = stage;
  const counts = [await admin.get('/findings?limit=1&status=all'), await admin.get('/findings?limit=1')];
  const [all, open] = counts.map(({ total }) => total.toLocaleString('en'));
  heading(`Findings, Hotels and fix lists, with ${all} spells, ${open} of them open`);
  await showAll(stage);

  // Part of these answers is cached until the scores change.
  for (const { name, time } of callsOn(stage, HOTEL_CALLS)) {
    const times = await repeat(3, () => editWeight(stage).then(time));
    showTimes(`${name}, first after a rescoring`, times, group.targets.hotels);
  }
  await asRegionalAdmin(stage, 'The same', showAll);
}
