import { useQuery } from '@tanstack/react-query';
import { getLeaderboard } from '#contract/calls/leaderboard.ts';
import { listProperties } from '#contract/calls/properties.ts';
import { send } from '#renderer/shared/api/client.ts';
import { isOffered } from '#renderer/shared/hotels/hotel-options.ts';
import type { Month } from '#renderer/shared/months.ts';

async function loadHotels(month: Month, tag?: string) {
  const { properties } = await send(listProperties, { query: { tag } });
  if (properties.every(isOffered)) return properties;

  const { leaderboard } = await send(getLeaderboard, { query: month });
  const ranked = new Set(leaderboard.map(({ pid }) => pid));
  return properties.filter((hotel) => isOffered(hotel) || ranked.has(hotel.pid));
}

/** The hotels that get a report for a month. A sold one does if it was ranked in it. */
export const useReportedHotels = (month: Month, tag?: string) =>
  useQuery({ queryKey: ['call', 'reported hotels', month, tag], queryFn: () => loadHotels(month, tag) });
