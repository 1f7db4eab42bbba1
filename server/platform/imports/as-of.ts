import { Refusal } from '#server/platform/problems/failure.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';
import { unambiguousDate } from './dates.ts';

/** How far the clock of a script that sends its own time may run ahead. */
const CLOCK_SKEW_MS = 5 * MINUTE_MS;

/** When a file was made: by default now, and never later. */
export function readAsOf(text: string | undefined, timeZone: string, now: Date): Date {
  if (!text) return now;
  // The + of an offset arrives as a space unless the sender encodes it.
  const asOf = unambiguousDate(text.replace(/(T[\d:.]+) (\d\d:?\d\d)$/, '$1+$2'), timeZone);
  if (!asOf) throw new Refusal(400, 'import_bad_date', { column: 'as_of', value: text });
  if (asOf.getTime() > now.getTime() + CLOCK_SKEW_MS) throw new Refusal(400, 'as_of_in_future');
  return asOf < now ? asOf : now;
}
