import { listFindings } from '#contract/calls/findings.ts';
import { getHeatMap } from '#contract/calls/hotels.ts';
import { listProperties } from '#contract/calls/properties.ts';
import { isManual } from '#contract/catalogue/index.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';

/** With the hidden and the sold ones, which have findings too. */
export const useHotels = () => useCall(listProperties);

/** Not everyone may list the manual entries, but the heat map names them to all. Each is its own criterion. */
export function useManualEntries() {
  const categories = useCall(getHeatMap, { query: { limit: 1 } }).data?.categories ?? [];
  return categories.flatMap(({ source, category, name }) =>
    name && isManual(source) ? [{ id: category, name }] : [],
  );
}

/** The name of a machine or a manual entry, even a deleted one, as its newest finding has it. */
export function useSubjectName(of: { machine: string } | { criterion: string } | undefined) {
  const query = { ...of, status: 'all', sort: '-opened_at', limit: 1 } as const;
  return useCall(listFindings, { query }, { enabled: of !== undefined }).data?.findings[0]?.subject;
}
