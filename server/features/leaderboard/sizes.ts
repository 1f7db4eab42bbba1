import type { HotelSize } from '#contract/calls/leaderboard.ts';
import type { Totals } from '#server/engine/records/totals.ts';
import { byHotel } from './period-scores.ts';

const FEWEST_AGENTS = { medium: 25, large: 100 };

function sizeOf(agents: number): HotelSize {
  if (agents >= FEWEST_AGENTS.large) return 'large';
  return agents >= FEWEST_AGENTS.medium ? 'medium' : 'small';
}

/** Keeps the hotels of one size, by their mean number of agents. One with no agent data is of no size. */
export const ofSize = (totals: Totals[], size: HotelSize): Totals[] =>
  byHotel(totals).filter(
    ({ agents, agent_days }) => agent_days > 0 && sizeOf(Math.round(agents / agent_days)) === size,
  );
