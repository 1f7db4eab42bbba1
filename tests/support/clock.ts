import { DAY_MS, HOUR_MS, MINUTE_MS } from '#server/platform/time/calendar.ts';

/** Noon on a Wednesday, far from any change of day, week or month. */
const TEST_START = '2026-06-17T12:00:00.000Z';

/** A clock that stands still until it is moved. */
export function testClock(start = TEST_START) {
  let time = Date.parse(start);
  return {
    now: () => new Date(time),
    set(instant: string) {
      time = Date.parse(instant);
    },
    advance({ days = 0, hours = 0, minutes = 0 }) {
      time += days * DAY_MS + hours * HOUR_MS + minutes * MINUTE_MS;
    },
  };
}
