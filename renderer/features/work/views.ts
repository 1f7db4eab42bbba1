import { decideDispute, listDisputes } from '#contract/calls/disputes.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import type { AttestationView } from '#renderer/shared/attestations/address.ts';
import { useAttestationCounts } from '#renderer/shared/attestations/use-counts.ts';
import { useMyOpenTasks, useOpenTasks } from '#renderer/shared/tasks/use-open-tasks.ts';

export type TaskView = 'mine' | 'hotels' | 'overdue';

export interface View {
  name: TaskView | 'campaigns' | 'disputes' | 'attestations';
  /** What is open in it, or waits for this user's decision. Undefined until that is known. */
  count?: number;
  /** Whether some of that is late. */
  isLate?: boolean;
  /** Which of its lists a tab with several opens on. */
  opensOn?: AttestationView;
}

/** The lists that are of use to this user, and the one to open on: undefined until that is known. */
export function useViews(tag: string | undefined) {
  const can = useCan();
  const works = can('tasks.work');
  const [hasCampaigns, hasDisputes] = [useFeature('campaigns'), useFeature('disputes')];
  const decides = hasDisputes && can(decideDispute);
  const mine = useMyOpenTasks(tag);
  const all = useOpenTasks({ tag });
  const disputes = useCall(
    listDisputes,
    { query: { may_decide: 'true', tag, limit: 1 } },
    { enabled: decides },
  );
  const hasAttestations = useFeature('attestations');
  const { toDo, isLate, toDecide, isLoading } = useAttestationCounts({ tag });
  const attestations = toDo === undefined || toDecide === undefined ? undefined : toDo + toDecide;
  const opensOn = toDecide ? 'approvals' : 'attestations';

  const views: (View | false)[] = [
    works && { name: 'mine', count: mine.data?.total },
    { name: 'hotels', count: all.data?.total },
    { name: 'overdue', count: all.data?.sums.overdue, isLate: Boolean(all.data?.sums.overdue) },
    hasCampaigns && { name: 'campaigns' },
    hasDisputes && { name: 'disputes', count: disputes.data?.total },
    hasAttestations && { name: 'attestations', count: attestations, isLate, opensOn },
  ];
  const otherwise = attestations && can('attestations.submit') ? opensOn : 'hotels';
  const first = mine.data?.total ? 'mine' : otherwise;
  return {
    views: views.filter((view) => view !== false),
    first: mine.isLoading || isLoading ? undefined : first,
  };
}
