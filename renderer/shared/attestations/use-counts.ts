import { decideAttestation, listAttestations, listDuties } from '#contract/calls/attestations.ts';
import { useFeature } from '../api/meta.ts';
import { useCan } from '../api/permissions.ts';
import { useCall } from '../api/use-call.ts';
import { RECOUNT_MS } from '../tasks/use-open-tasks.ts';

interface AttestationScope {
  tag?: string;
  propertyPid?: number;
  group_pid?: number;
}

/** How much the hotels have to submit, and how much waits for this user. Each is undefined until it is known. */
export function useAttestationCounts(scope: AttestationScope, { countsDuties = true } = {}) {
  const enabled = useFeature('attestations');
  const decides = useCan()(decideAttestation) && enabled;
  const due = useCall(
    listDuties,
    { query: { ...scope, state: 'to_do', limit: 1 } },
    { enabled: enabled && countsDuties, refetchInterval: RECOUNT_MS },
  );
  const waiting = useCall(
    listAttestations,
    { query: { ...scope, may_decide: 'true', limit: 1 } },
    { enabled: decides, refetchInterval: RECOUNT_MS },
  );
  const byState = due.data?.counts;
  return {
    toDo: due.data?.total,
    byState,
    // What has expired reads `rejected` once its renewal is.
    isLate: Boolean(byState?.expired || byState?.rejected),
    toDecide: decides ? waiting.data?.total : 0,
    isLoading: due.isLoading || waiting.isLoading,
    error: due.error ?? waiting.error,
  };
}

/** Those that are this user's own to act on: a decider's queue, or else what a manager has to submit. */
export function useMyAttestations() {
  const can = useCan();
  const submits = can('attestations.submit') && !can(decideAttestation);
  const { toDo, toDecide, isLate, error } = useAttestationCounts({}, { countsDuties: submits });
  return { count: (submits ? toDo : toDecide) ?? 0, isLate: submits && isLate, error };
}
