import { listFindingGroups, listFindings } from '#contract/calls/findings.ts';
import { listProperties } from '#contract/calls/properties.ts';
import { isManual, SOURCE_IDS } from '#contract/catalogue/index.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';

/** With the hidden and the sold ones, which have findings too. */
export const useHotels = () => useCall(listProperties);

/** The manual entries that have had a finding. Not everyone may list the entries themselves. */
export function useManualEntries() {
  const query = { by: 'criterion', status: 'all', source: SOURCE_IDS.find(isManual), sort: 'name' } as const;
  return useCall(listFindingGroups, { query }, { staleTime: 5 * 60_000 }).data?.groups ?? [];
}

export function useMachineName(machine: string | undefined) {
  const query = { machine, status: 'all', sort: '-opened_at', limit: 1 } as const;
  return useCall(listFindings, { query }, { enabled: machine !== undefined }).data?.findings[0]?.subject;
}
