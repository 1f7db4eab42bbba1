import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import {
  CHART_POINTS,
  getGroupSummary,
  getHotelSummary,
  listGroupMetrics,
  listHotelMetrics,
  type Summary,
} from '#contract/calls/dashboard.ts';
import { getLeaderboard, LEADERS, listTopOfWeek } from '#contract/calls/leaderboard.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { queryClient } from '#renderer/shared/api/query-client.ts';
import { calendarDate } from '#renderer/shared/format.ts';
import { ranked } from '#renderer/shared/scores/records.ts';
import { standingOf } from './plain-standing.ts';

/** A dashboard is often left open on a wall. */
const RELOAD_EVERY_MS = 60_000;

const loadSummary = (pid: number | null): Promise<Summary> =>
  pid === null ? send(getGroupSummary) : send(getHotelSummary, { params: { pid } });

/** The same from the plain v1 calls. */
async function assembleSummary(pid: number | null): Promise<Summary> {
  const { month, year } = calendarDate();
  const [{ metrics }, { top7days }, board] = await Promise.all([
    pid === null ? send(listGroupMetrics) : send(listHotelMetrics, { params: { pid } }),
    send(listTopOfWeek),
    pid === null ? send(getLeaderboard, { query: { month, year } }) : null,
  ]);
  return {
    metrics: metrics.slice(0, CHART_POINTS),
    top7days: top7days ?? [],
    standing: pid === null ? null : standingOf(metrics),
    leaders: ranked(board?.leaderboard ?? []).slice(0, LEADERS),
  };
}

/** What the cards show of one hotel, or with null of the group. `pid` says whose it is. */
function useSummaryQuery() {
  const load = useFeature('dashboard-summary') ? loadSummary : assembleSummary;
  return (pid: number | null) =>
    queryOptions({
      queryKey: ['call', 'dashboard', pid],
      queryFn: async () => ({ ...(await load(pid)), pid }),
    });
}

/** While another hotel's loads, the last one stays as a placeholder, so that the cards are not built anew. */
export function useSummary(pid: number | null) {
  const queryOf = useSummaryQuery();
  const query = useQuery({
    ...queryOf(pid),
    placeholderData: keepPreviousData,
    refetchInterval: RELOAD_EVERY_MS,
  });
  return { query, askAhead: (next: number | null) => void queryClient.prefetchQuery(queryOf(next)) };
}
