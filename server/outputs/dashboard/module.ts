import {
  getDetails,
  getGroupSummary,
  getHotelSummary,
  listDashboardProperties,
  listGroupMetrics,
  listHotelMetrics,
  listRecentMetrics,
} from '#contract/calls/dashboard.ts';
import { MIB } from '#contract/sizes.ts';
import { pageOfProperties, selectProperties } from '#server/accounts/hotels/queries.ts';
import { amongChoices, type Caller } from '#server/api/access/caller.ts';
import { serializerOf } from '#server/api/http/answers.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Needs } from '#server/engine/services.ts';
import { createMemo } from '#server/features/leaderboard/memo.ts';
import { rememberRankings } from '#server/features/leaderboard/rankings.ts';
import type { Database } from '#server/platform/database/database.ts';
import { periodOf } from '#server/platform/time/periods.ts';
import { readDetails } from './details.ts';
import { readGroupMetrics, readHotelMetrics, readRecentMetrics } from './metrics.ts';
import { readGroupSummary, readHotelSummary } from './summary.ts';

type DashboardNeeds = Needs<'db' | 'clock' | 'calendar'>;

/** The summaries of about 2,000 hotels. */
const MOST_REMEMBERED_BYTES = 32 * MIB;

const selectChoices = (db: Database, caller: Caller) => selectProperties(db).where(amongChoices(caller));

const recordRoutes = ({ db, clock, calendar }: DashboardNeeds) => [
  route(listRecentMetrics, async ({ caller }) => ({
    metrics: await readRecentMetrics(db, caller, calendar.dayOf(clock.now())),
  })),
  route(listGroupMetrics, async ({ caller, query }) => ({
    metrics: await readGroupMetrics(db, caller, query),
  })),
  route(listHotelMetrics, async ({ params, query }) => ({
    metrics: await readHotelMetrics(db, params.pid, query),
  })),
  route(listDashboardProperties, ({ caller, query }) => pageOfProperties(selectChoices(db, caller), query)),
  route(getDetails, async ({ params, query }) => ({
    details: await readDetails(db, params.code, periodOf(query)),
  })),
];

function summaryRoutes(services: DashboardNeeds) {
  const { db } = services;
  const currentRankings = rememberRankings(services);
  const summaries = createMemo<Buffer>(MOST_REMEMBERED_BYTES);
  const serialize = serializerOf(getHotelSummary);
  return [
    route(getGroupSummary, async ({ caller }) => {
      const rankings = await currentRankings();
      const key = `group of ${String(caller.hotels)}`;
      return summaries(rankings.version)(key, () => readGroupSummary(db, rankings, caller).then(serialize));
    }),
    route(getHotelSummary, async ({ params: { pid } }) => {
      const rankings = await currentRankings();
      return summaries(rankings.version)(`hotel ${pid}`, () =>
        readHotelSummary(db, rankings, pid).then(serialize),
      );
    }),
  ];
}

export default defineModule({
  features: ['dashboard-summary', 'month-filter'],
  routes: (services) => [...recordRoutes(services), ...summaryRoutes(services)],
});
