import {
  getDetails,
  getGroupSummary,
  getHotelSummary,
  listDashboardProperties,
  listGroupMetrics,
  listHotelMetrics,
  listRecentMetrics,
} from '#contract/calls/dashboard.ts';
import { pageOfProperties, selectProperties } from '#server/accounts/hotels/queries.ts';
import { isShownTo } from '#server/api/access/hotel-rights.ts';
import { serializerOf } from '#server/api/http/answers.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { limitOf } from '#server/features/leaderboard/settings.ts';
import { periodOf } from '#server/platform/time/periods.ts';
import { readDetails } from './details.ts';
import { readGroupMetrics, readHotelMetrics, readRecentMetrics } from './metrics.ts';
import { readGroupSummary, readHotelSummary } from './summary.ts';

export default defineModule({
  features: ['dashboard-summary', 'hotel-status', 'month-filter'],
  routes(services) {
    const { cache, clock, calendar } = services;
    const today = () => calendar.dayOf(clock.now());
    // These two are asked for most, so they are cached as the bytes that are sent.
    const serialize = serializerOf(getHotelSummary);
    return [
      route(listRecentMetrics, async ({ db }) => ({ metrics: await readRecentMetrics(db, today()) })),
      route(listGroupMetrics, async ({ db, caller, query }) => ({
        metrics: await cache.get(`means of hotels ${String(caller.hotels)} ${JSON.stringify(query)}`, () =>
          readGroupMetrics(db, query),
        ),
      })),
      route(listHotelMetrics, async ({ db, params, query }) => ({
        metrics: await readHotelMetrics(db, params.pid, query),
      })),
      route(listDashboardProperties, ({ db, caller, query }) =>
        pageOfProperties(selectProperties(db).where(isShownTo(caller)), query),
      ),
      route(getDetails, async ({ db, params, query }) => ({
        details: await readDetails(db, params.code, periodOf(query)),
      })),

      route(getGroupSummary, async ({ db, caller, tags, untagged }) => {
        const top = { tags, isLimited: !!(await limitOf(services, untagged.caller)) };
        return cache.get(
          `summary of hotels ${String(caller.hotels)} ${JSON.stringify(top)} on ${today()}`,
          () => readGroupSummary(db, services, top).then(serialize),
        );
      }),
      route(getHotelSummary, async ({ params: { pid }, untagged }) => {
        const top = { isLimited: !!(await limitOf(services, untagged.caller)) };
        return cache.get(`summary of hotel ${pid} ${JSON.stringify(top)} on ${today()}`, (db) =>
          readHotelSummary(db, services, pid, top).then(serialize),
        );
      }),
    ];
  },
});
