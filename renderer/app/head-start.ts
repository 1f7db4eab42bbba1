import { listDashboardProperties } from '#contract/calls/dashboard.ts';
import { loadTrendChart } from '#renderer/features/dashboard/trend-slot.tsx';
import { sessionQuery } from '#renderer/shared/api/me.ts';
import { metaQuery } from '#renderer/shared/api/meta.ts';
import { queryClient } from '#renderer/shared/api/query-client.ts';
import { callQuery } from '#renderer/shared/api/use-call.ts';
import { firstHostState, hasServer } from '#renderer/shared/host/host-state.ts';
import { OWN_SOURCES, sourceNamesQuery } from '#renderer/shared/sources/own-sources.ts';

const DASHBOARD_PATHS = ['/', '/dashboard'];

async function prefetchMetaAndNames() {
  await queryClient.prefetchQuery(metaQuery);
  const meta = queryClient.getQueryData(metaQuery.queryKey);
  if (meta?.features.includes(OWN_SOURCES)) await queryClient.prefetchQuery(sourceNamesQuery);
}

/**
 * Asks at once for what the first screen would ask for one thing after another, drawing a spinner for each.
 * Whatever fails here is asked for again by the screen, which shows the failure.
 */
export async function getHeadStart(): Promise<void> {
  const host = await firstHostState;
  if (!hasServer(host) || !host.signedIn) return;

  const answers = [queryClient.prefetchQuery(sessionQuery), prefetchMetaAndNames()];
  if (DASHBOARD_PATHS.includes(location.pathname)) {
    answers.push(queryClient.prefetchQuery(callQuery(listDashboardProperties)));
    loadTrendChart().catch(() => {});
  }
  await Promise.all(answers);
}
