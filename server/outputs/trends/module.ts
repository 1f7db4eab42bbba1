import { getTrends, getTrendSettings, listTrendHotels, updateTrendSettings } from '#contract/calls/trends.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { readHotelsBehind } from './hotels-behind.ts';
import { readTrends } from './read-trends.ts';
import { readTrendSettings, saveTrendSettings } from './settings.ts';

export default defineModule({
  features: ['trends'],
  routes: (services) => [
    route(getTrends, ({ db, query }) => readTrends({ ...services, db }, query)),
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
        await audit.record(trx, { action: 'trend-target-changed', before, after });
        return after;
      }),
    ),
  ],
});
