import { decideAttestation, listAttestations, listDuties } from '#contract/calls/attestations.ts';
import { useFeature } from '../api/meta.ts';
import { useCan } from '../api/permissions.ts';
import { useCall } from '../api/use-call.ts';

interface AttestationScope {
  tag?: string;
  propertyPid?: number;
  group_pid?: number;
}

/** How much the hotels have to submit, and how much waits for this user. Each is undefined until it is known. */
export function useAttestationCounts(scope: AttestationScope) {
  const enabled = useFeature('attestations');
  const decides = useCan()(decideAttestation) && enabled;
  const due = useCall(listDuties, { query: { ...scope, state: 'to_do', limit: 1 } }, { enabled });
  const waiting = useCall(
    listAttestations,
    { query: { ...scope, may_decide: 'true', limit: 1 } },
    { enabled: decides },
  );
  return {
    toDo: due.data?.total,
    byState: due.data?.counts,
    toDecide: decides ? waiting.data?.total : 0,
    isLoading: due.isLoading || waiting.isLoading,
  };
}
