import { listHotels } from '#contract/calls/hotels.ts';
import type { FindingView } from '#contract/finding-view.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import type { Loadable } from '#renderer/shared/components/states.tsx';
import { coverageOf, type Coverage } from './coverage.ts';

export function useCoverage(view: FindingView): Loadable<Coverage> {
  const { data, error, dataUpdatedAt, refetch } = useCall(listHotels, {
    query: { status: 'all', tag: view.tag },
  });
  return { data: data && coverageOf(data.hotels, view), error, dataUpdatedAt, refetch };
}
