import { listFindingGroups, listFindings } from '#contract/calls/findings.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { findInstallation } from '#server/platform/database/installation.ts';
import type { Needs } from '#server/engine/services.ts';
import { readGroups } from './groups.ts';
import { readList } from './list.ts';
import { checkHotel } from './refusals.ts';

async function readWholeFrom({ cache, clock, calendar }: Needs<'cache' | 'clock' | 'calendar'>) {
  const { at } = await cache.get('installed', async (db) => ({
    at: (await findInstallation(db))?.created_at,
  }));
  return calendar.dayOf(at ?? clock.now());
}

export default defineModule({
  features: ['findings'],
  routes: (services) => [
    route(listFindings, async (incoming) => {
      await checkHotel(incoming);
      return {
        ...(await readList({ ...services, db: incoming.db }, incoming.query)),
        whole_from: await readWholeFrom(services),
      };
    }),
    route(listFindingGroups, async (incoming) => {
      await checkHotel(incoming);
      return {
        ...(await readGroups({ ...services, db: incoming.db }, incoming.query)),
        whole_from: await readWholeFrom(services),
      };
    }),
  ],
});
