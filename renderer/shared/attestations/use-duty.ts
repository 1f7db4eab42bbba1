import { listDuties } from '#contract/calls/attestations.ts';
import { useCall } from '../api/use-call.ts';

/** A quest or a manual group, at one hotel. */
export type DutySubject = { propertyPid: number } & ({ quest_pid: number } | { group_pid: number });

/** Its list holds one duty, or none where there is nothing to attest. */
export const useDuty = (subject: DutySubject) => useCall(listDuties, { query: subject });
