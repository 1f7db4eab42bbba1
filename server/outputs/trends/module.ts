import { getTrends, getTrendSettings, listTrendHotels, updateTrendSettings } from '#contract/calls/trends.ts';
import { serializerOf } from '#server/api/http/answers.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { bumpDataVersion } from '#server/platform/database/cache.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { readHotelsBehind } from './hotels-behind.ts';
import { readTrends } from './read-trends.ts';
import { readTrendSettings, saveTrendSettings } from './settings.ts';

export default defineModule({
  features: ['trends'],
  routes(services) {
    const { cache, clock, calendar } = services;
    const serialize = serializerOf(getTrends);
    return [
      route(getTrends, ({ db, caller, query }) => {
        const today = calendar.dayOf(clock.now());
        return cache.get(
          `trends of hotels ${String(caller.hotels)} ${JSON.stringify(query)} on ${today}`,
          () => readTrends({ ...services, db }, query).then(serialize),
        );
      }),
      route(listTrendHotels, async ({ db, query }) => ({
        hotels: await readHotelsBehind({ ...services, db }, query),
      })),
      route(getTrendSettings, ({ db }) => readTrendSettings(db)),
      route(updateTrendSettings, ({ db, body, audit }) =>
        db.transaction().execute(async (trx) => {
          await advisoryLock(trx, 'trend settings');
          const before = await readTrendSettings(trx);
          const after = { ...before, ...refuseConflict(before, body) };
          await saveTrendSettings(trx, after);
          await bumpDataVersion(trx);
          await audit.record(trx, { action: 'trend-target-changed', before, after });
          return after;
        }),
      ),
    ];
  },
});
