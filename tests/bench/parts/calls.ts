import { heading, sample, showP95, timed, wantsMore } from '../figures.ts';
import { codeOf, nthHotel, type Target } from '../groups.ts';
import { leanClient } from '../http.ts';
import { PAGE_CALLS, type PathOf } from '../page-calls.ts';
import type { Stage } from '../stage.ts';
import { syncInFull } from './work.ts';

/** A call is timed `most` times, or until it has had its share of the run. */
const IDLE = { most: 60, shareMs: 700 };
const IN_SYNC = { most: 30, shareMs: 500 };
const WARM_UP = { most: 10, shareMs: 100 };

export function callsOn({ group, get, only }: Stage, calls: Record<string, PathOf> = PAGE_CALLS) {
  return Object.entries(calls)
    .filter(([name]) => only.test(name))
    .map(([name, pathOf]) => {
      let nth = 0;
      return { name, time: () => timed(() => get(pathOf({ hotel: nthHotel(group, nth), nth: nth++ }))) };
    });
}

export async function showCalls(stage: Stage, calls = PAGE_CALLS, target: Target = 'call') {
  for (const { name, time } of callsOn(stage, calls)) {
    const warmUp = await sample(time, WARM_UP);
    // A call that takes seconds has nothing to warm up.
    showP95(name, wantsMore(warmUp, IDLE) ? await sample(time, IDLE) : warmUp, stage.group.targets[target]);
  }
}

export async function measureCalls(stage: Stage) {
  heading('Calls, one user');
  await showCalls(stage);
}

const REGION_HOTELS = 15;

/** Measures as someone whose every read is confined to a few hotels. */
export async function asRegionalAdmin(stage: Stage, title: string, measure: (stage: Stage) => Promise<void>) {
  const { admin, server, group } = stage;
  const codes = Array.from({ length: REGION_HOTELS }, (_, index) => codeOf(index + 1));
  const email = `regional.${Date.now()}@example.com`;
  const person = { firstname: 'Regional', lastname: 'Admin', email, property_rights: codes.join() };
  const { user } = await admin.post('/users', { ...person, role: 'regional_admin' });
  const code = await server.codeAfter(email, () => server.nobody.post('/sign/code', { email }));
  const { token } = await server.nobody.post('/sign/verify', { email, code });

  heading(`${title}, a regional admin of ${REGION_HOTELS} hotels`);
  await measure({
    ...stage,
    group: { ...group, hotels: REGION_HOTELS },
    get: leanClient(server.url, token),
  });
  await admin.delete(`/users/${user.pid}`);
}

export const measureRegionalCalls = (stage: Stage) => asRegionalAdmin(stage, 'Calls', showCalls);

/** The calls take turns while one full sync follows another, so each meets every step of a sync. */
export async function measureCallsDuringSync(stage: Stage) {
  heading('Calls, one user, during full syncs');
  const calls = callsOn(stage).map((call) => ({ ...call, times: [] as number[] }));
  const unfinished = () => calls.filter(({ times }) => wantsMore(times, IN_SYNC));

  while (unfinished().length > 0) {
    const sync = { isRunning: true };
    const ended = syncInFull(stage).finally(() => (sync.isRunning = false));
    while (sync.isRunning) {
      // Those with the fewest times go first, and once all have enough the quick ones go on to the sync's end.
      const waiting =
        unfinished().length > 0 ? unfinished() : calls.filter(({ times }) => times.length >= IN_SYNC.most);
      const next = waiting.toSorted((one, other) => one.times.length - other.times.length)[0];
      if (!next) break;
      next.times.push(await next.time());
    }
    await ended;
  }
  for (const { name, times } of calls) showP95(name, times, stage.group.targets.callInSync);
}
