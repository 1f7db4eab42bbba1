import { heading, median, repeat, show } from '../figures.ts';
import { hotelsOf, nthHotel } from '../groups.ts';
import type { Stage } from '../stage.ts';
import { callsASecond, SELECT_ONE, startSelectOne, USERS, warmRounds } from '../yardstick.ts';
import { editWeight } from './work.ts';

export async function measureThroughput(stage: Stage) {
  const { group, get, databaseUrl } = stage;
  heading(`${USERS} users`);
  const dashboard = (nth: number) => get(`/dashboard/${nthHotel(group, nth)}/summary`);
  for (const nth of hotelsOf(group)) await dashboard(nth);

  // A share has a target, so here the two take turns and meet the same drift.
  const route = databaseUrl ? await startSelectOne(databaseUrl) : undefined;
  const rounds = await warmRounds(async () => ({
    ours: await callsASecond(dashboard),
    theirs: (await route?.round()) ?? 0,
  })).finally(route?.stop);
  const [warm, theirs] = [median(rounds.map((each) => each.ours)), median(rounds.map((each) => each.theirs))];
  const cold = median(
    await repeat(3, () => editWeight(stage).then(() => callsASecond(dashboard, group.hotels))),
  );

  show("Hotels' dashboards, from memory", warm, '/s');
  show("Hotels' dashboards, cold", cold, '/s', { note: 'each hotel once, after a rescoring' });
  if (!route) return;
  show(SELECT_ONE, theirs, '/s');
  show('From memory, as a share of that', warm / theirs, '', { atLeast: group.targets.shareOfSelectOne });
  show('Cold, as a share of that', cold / theirs, '');
}
