import { getUrgent } from '#contract/calls/attention.ts';
import { useFeature } from '../api/meta.ts';
import { useCall } from '../api/use-call.ts';

/** What tells of urgent findings may stay on a screen all day, and must not go on showing a calm that has ended. */
export const REFRESH_MS = 60_000;

/** The worst urgent finding and the counts: of one hotel, or else of all those with the tag. */
export const useUrgent = (hotel: { pid: number } | null, tag?: string) =>
  useCall(
    getUrgent,
    { query: { propertyPid: hotel?.pid, tag } },
    { enabled: useFeature('findings'), refetchInterval: REFRESH_MS },
  );
