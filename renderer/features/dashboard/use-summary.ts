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
import { useMeta } from '#renderer/shared/api/meta.ts';
import { calendarDate } from '#renderer/shared/format.ts';
import { ranked } from '#renderer/shared/scores/records.ts';
import { standingOf } from './plain-standing.ts';

/** A dashboard is often left open on a wall. */
const RELOAD_EVERY_MS = 60_000;

const loadSummary = (pid: number | null, tag?: string): Promise<Summary> =>
  pid === null ? send(getGroupSummary, { query: { tag } }) : send(getHotelSummary, { params: { pid } });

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

/** What the cards show of one hotel, or with null of the group. `pid` and `tag` say whose it is. */
export function summaryQuery(features: string[], pid: number | null, tag?: string) {
  const load: typeof loadSummary = features.includes('dashboard-summary') ? loadSummary : assembleSummary;
  return queryOptions({
    queryKey: ['call', 'dashboard', pid, tag],
    queryFn: async () => ({ ...(await load(pid, tag)), pid, tag }),
  });
}

/** While another hotel's loads, the last one stays as a placeholder, so that the cards are not built anew. */
export const useSummary = (pid: number | null, tag?: string) =>
  useQuery({
    ...summaryQuery(useMeta().features, pid, tag),
    placeholderData: keepPreviousData,
    refetchInterval: RELOAD_EVERY_MS,
  });
