import { listTasks } from '#contract/calls/tasks.ts';
import { useMe } from '../api/me.ts';
import { useCan } from '../api/permissions.ts';
import { useCall } from '../api/use-call.ts';

export const RECOUNT_MS = 5 * 60_000;

/** Asks for the open tasks' `total` and `sums`, and not for the tasks themselves. */
export const useOpenTasks = (filters: { assignee?: number; tag?: string }, enabled = true) =>
  useCall(
    listTasks,
    { query: { ...filters, status: 'open', brief: 'true', limit: 1 } },
    { enabled, refetchInterval: RECOUNT_MS },
  );

export const useMyOpenTasks = (tag?: string) =>
  useOpenTasks({ assignee: useMe().pid, tag }, useCan()('tasks.work'));
