import { HOTELS_PER_LEAGUE } from '#contract/calls/leagues.ts';

export interface Entrant {
  hotelId: number;
  /** Null without agent data. */
  agents: number | null;
}

export interface Member extends Entrant {
  /** From 1, which has the largest hotels. */
  league: number;
}

const sizeOf = ({ agents }: Entrant) => agents ?? -1;

/** Sorts hotels by size, and cuts them into leagues whose counts differ by one at most. */
export function drawLeagues(entrants: Entrant[]): Member[] {
  const leagues = Math.max(1, Math.round(entrants.length / HOTELS_PER_LEAGUE));
  return entrants
    .toSorted((one, other) => sizeOf(other) - sizeOf(one) || one.hotelId - other.hotelId)
    .map((hotel, index) => ({ ...hotel, league: 1 + Math.floor((index * leagues) / entrants.length) }));
}

/** A hotel that opens after the draw joins the league of the next smaller hotel, and moves no other. */
export function placeLatecomer(drawn: Member[], hotel: Entrant): Member {
  const neighbour = drawn.find((member) => sizeOf(member) <= sizeOf(hotel)) ?? drawn.at(-1);
  return { ...hotel, league: neighbour?.league ?? 1 };
}

/** Whether there is more than one league. */
export const isDivided = (members: Member[]) => members.some(({ league }) => league > 1);
