import { useDebouncedValue } from '@mantine/hooks';
import { listMachines } from '#contract/calls/machines.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { matchesSearch } from '#renderer/shared/search.ts';

const SHORTEST_SEARCH = 2;
const LONGEST_SEARCH = 200;
const PAUSE_MS = 120;

/** The first machines whose name holds what was typed. A group has too many to load, so the server searches. */
export function useMachineSearch(typed: string, limit: number) {
  const wanted = typed.trim().slice(0, LONGEST_SEARCH);
  const isWanted = useFeature('findings') && wanted.length >= SHORTEST_SEARCH;
  const [search] = useDebouncedValue(wanted, PAUSE_MS);
  const { data, error, isPlaceholderData } = useCall(
    listMachines,
    { query: { search, limit } },
    { enabled: isWanted && search.length >= SHORTEST_SEARCH, keepPrevious: true },
  );
  if (!isWanted) return { machines: [], total: 0, error: null, isPending: false };

  const isBehind = search !== wanted || isPlaceholderData;
  // While an earlier answer stands in, Enter must not open a machine that no longer matches.
  const machines = (data?.machines ?? []).filter(({ name }) => !isBehind || matchesSearch(wanted, [name]));
  const total = isBehind || !data ? machines.length : data.total;
  return { machines, total, error, isPending: isBehind || (!data && !error) };
}
