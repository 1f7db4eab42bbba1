/** Facts count for ages 0 to 29 days. */
export const WINDOW_DAYS = 30;

export const NO_CAP = 100;

const SMALLEST_SIZE = 25;
const SIZE_WITHOUT_AGENT_DATA = 50;
const HALF_LEVEL_EVENTS_PER_100 = 2;

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** How much a past event still counts: 1 on its day, 0 after 30. A future event is clamped to 1. */
export const fade = (ageInDays: number) => Math.min(1, Math.max(0, 1 - ageInDays / WINDOW_DAYS));

/** Maps a rate onto 0 to 1, reaching one half at `half`. */
export const saturate = (rate: number, half: number) => rate / (rate + half);

/** The denominator for events. The floor keeps one event from sinking a very small hotel. */
export const hotelSize = (liveAgents: number | undefined) =>
  liveAgents === undefined ? SIZE_WITHOUT_AGENT_DATA : Math.max(SMALLEST_SIZE, liveAgents);

export const eventLevel = (events: number, size: number) =>
  saturate((100 * events) / size, HALF_LEVEL_EVENTS_PER_100);
