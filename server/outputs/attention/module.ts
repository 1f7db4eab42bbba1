import { countAttention, getAttention, getUrgent } from '#contract/calls/attention.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Database } from '#server/platform/database/database.ts';
import { countBlindSpots, readBlindSpots } from './blind-spots.ts';
import { readLists } from './lists.ts';
import { countEntries } from './queries.ts';
import { readNewestDay } from './records.ts';
import { readUrgent } from './urgent.ts';
import { readWarnings } from './warnings.ts';

export default defineModule({
  features: ['attention'],
  routes(services) {
    const needsWith = async (db: Database) => ({ ...services, db, ...(await readNewestDay(services.cache)) });
    return [
      route(getAttention, async ({ db, caller, untagged }) => {
        const needs = await needsWith(db);
        const [warnings, blind_spots, lists] = await Promise.all([
          readWarnings(needs, untagged),
          readBlindSpots(needs),
          readLists(needs, caller),
        ]);
        return { warnings, blind_spots, ...lists };
      }),
      route(countAttention, async ({ db, caller, untagged }) => {
        const needs = await needsWith(db);
        const [warnings, blindSpots, entries] = await Promise.all([
          readWarnings(needs, untagged),
          readBlindSpots(needs),
          countEntries(needs, caller),
        ]);
        return { count: warnings.length + countBlindSpots(blindSpots) + entries };
      }),
      route(getUrgent, ({ db, query }) =>
        readUrgent({ ...services, db }, { limit: 1, hotelId: query.propertyPid }),
      ),
    ];
  },
});
