import { listHotelQuests, listQuests, type Quest } from '#contract/calls/quests.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import type { Loadable } from '#renderer/shared/components/states.tsx';
import { inListOrder, QUEST_PROGRESS } from './quest.ts';

/** One hotel's quests, or without one those of the user's hotels, or of those with the tag. `limit` is a hint, which a server may ignore. */
export function useQuests(hotelPid: number | null, limit?: number, tag?: string): Loadable<Quest[]> {
  const query = useFeature(QUEST_PROGRESS) ? { limit } : undefined;
  const overall = useCall(listQuests, { query: { ...query, tag } }, { enabled: hotelPid === null });
  const ofHotel = useCall(
    listHotelQuests,
    { params: { pid: hotelPid ?? 0 }, query },
    { enabled: hotelPid !== null },
  );

  const { data, error, dataUpdatedAt, refetch } = hotelPid === null ? overall : ofHotel;
  return { data: data && inListOrder(data.quests), error, dataUpdatedAt, refetch };
}
