// When a tick or an attestation ends. No I/O.
import { addDays, type Day } from '#server/platform/time/calendar.ts';

export const LONGEST_NOTICE_DAYS = 14;

/** The `effect` of a finding that an expiry opened. */
export const RENEWED = 'renewed';

/** The day on which it was ticked or submitted is the first that counts. */
export const lastValidDay = (firstDay: Day, validityDays: number | null | undefined) =>
  validityDays ? addDays(firstDay, validityDays - 1) : null;

export const hasExpired = (validUntil: Day | null, day: Day) => validUntil !== null && validUntil < day;

/** The end of what counts today, once its group has another validity. That brings no end nearer than a full notice. */
export function redated(
  { firstDay, validUntil }: { firstDay: Day; validUntil: Day | null },
  validityDays: number | null,
  today: Day,
): Day | null {
  const due = lastValidDay(firstDay, validityDays);
  if (due === null) return null;
  const afterNotice = addDays(today, LONGEST_NOTICE_DAYS);
  const earliest = validUntil !== null && validUntil < afterNotice ? validUntil : afterNotice;
  return due > earliest ? due : earliest;
}
