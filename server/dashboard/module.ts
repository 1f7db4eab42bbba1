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
import { amongChoices, type Caller } from '#server/access/caller.ts';
import type { Database } from '#server/database/database.ts';
import { serializerOf } from '#server/http/answers.ts';
import { route } from '#server/http/route.ts';
import { createMemo } from '#server/leaderboard/memo.ts';
import { periodOf } from '#server/leaderboard/periods.ts';
import { rememberRankings } from '#server/leaderboard/rankings.ts';
import { defineModule } from '#server/module.ts';
import { pageOfProperties, selectProperties } from '#server/properties/queries.ts';
import type { Needs } from '#server/services.ts';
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
