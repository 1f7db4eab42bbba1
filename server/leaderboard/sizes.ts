import type { HotelSize } from '#contract/calls/leaderboard.ts';
import type { Totals } from './period-scores.ts';

const FEWEST_AGENTS = { medium: 25, large: 100 };

function sizeOf(agents: number): HotelSize {
  if (agents >= FEWEST_AGENTS.large) return 'large';
  return agents >= FEWEST_AGENTS.medium ? 'medium' : 'small';
}

/** Keeps the hotels of one size, by their mean number of agents. One with no agent data is of no size. */
export function ofSize(totals: Totals[], size: HotelSize): Totals[] {
  const sums = new Map<number, { agents: number; days: number }>();
  for (const { hotelId, agents, agentDays } of totals) {
    const known = sums.get(hotelId) ?? { agents: 0, days: 0 };
    sums.set(hotelId, { agents: known.agents + agents, days: known.days + agentDays });
  }
  return totals.filter(({ hotelId }) => {
    const { agents = 0, days = 0 } = sums.get(hotelId) ?? {};
    return days > 0 && sizeOf(Math.round(agents / days)) === size;
  });
}
