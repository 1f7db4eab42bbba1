import type { HotelSize } from '#contract/calls/leaderboard.ts';
import type { Totals } from '#server/records/totals.ts';

const FEWEST_AGENTS = { medium: 25, large: 100 };

function sizeOf(agents: number): HotelSize {
  if (agents >= FEWEST_AGENTS.large) return 'large';
  return agents >= FEWEST_AGENTS.medium ? 'medium' : 'small';
}

/** Keeps the hotels of one size, by their mean number of agents. One with no agent data is of no size. */
export function ofSize(totals: Totals[], size: HotelSize): Totals[] {
  const sums = new Map<number, { agents: number; days: number }>();
  for (const { property_id: hotelId, agents, agent_days } of totals) {
    const known = sums.get(hotelId) ?? { agents: 0, days: 0 };
    sums.set(hotelId, { agents: known.agents + agents, days: known.days + agent_days });
  }
  return totals.filter(({ property_id: hotelId }) => {
    const { agents = 0, days = 0 } = sums.get(hotelId) ?? {};
    return days > 0 && sizeOf(Math.round(agents / days)) === size;
  });
}
