import { getUrgent } from '#contract/calls/attention.ts';
import { listNotices } from '#contract/calls/notices.ts';
import { queryClient } from '#renderer/shared/api/query-client.ts';
import { callQuery } from '#renderer/shared/api/use-call.ts';
import { summaryQuery } from './use-summary.ts';

/** Asks, before a dashboard is drawn, for its scores and for what goes above them and would move them. */
export function askAhead(features: string[], hotel: { pid: number } | null, tag?: string) {
  const urgent = callQuery(getUrgent, { query: { propertyPid: hotel?.pid, tag } });
  return Promise.all([
    queryClient.prefetchQuery(summaryQuery(features, hotel?.pid ?? null, tag)),
    features.includes('findings') ? queryClient.prefetchQuery(urgent) : undefined,
    features.includes('notices') ? queryClient.prefetchQuery(callQuery(listNotices)) : undefined,
  ]);
}
