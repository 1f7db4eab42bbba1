import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { type SyncStatus, vendorCalls } from '#contract/calls/vendor.ts';
import { isVendor, type SourceId } from '#contract/catalogue/index.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { wordProblem } from '#renderer/shared/api/problem.ts';
import { refreshCalls } from '#renderer/shared/api/query-client.ts';

const WHILE_RUNNING_MS = 500;
const WHILE_IDLE_MS = 30_000;

/** It never has data for manual entries, or on a server that does not sync. */
export function useSyncStatus(source: SourceId) {
  const call = isVendor(source) ? vendorCalls(source, {}).getStatus : undefined;
  return useQuery({
    queryKey: ['call', 'sync-status', source],
    queryFn: () => call && send(call),
    enabled: useFeature('sync') && call !== undefined,
    refetchInterval: ({ state }) => (state.data?.running ? WHILE_RUNNING_MS : WHILE_IDLE_MS),
  });
}

/** Reloads what is on screen when a sync of the source ends well. */
export function useReloadAfterSync(source: SourceId): void {
  const successAt = useSyncStatus(source).data?.last_success_at;
  const seen = useRef<Partial<Record<SourceId, string | null>>>({});
  useEffect(() => {
    if (successAt === undefined) return;
    const before = seen.current[source];
    seen.current[source] = successAt;
    if (before !== undefined && before !== successAt) void refreshCalls();
  }, [source, successAt]);
}

export const lastErrorOf = ({ last_problem, last_error }: SyncStatus): string | null =>
  last_problem ? wordProblem(last_problem) : last_error;
