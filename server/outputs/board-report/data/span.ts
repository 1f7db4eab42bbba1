import type { YearOrQuarter } from '#contract/calls/board-report.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { periodOf, type Period } from '#server/platform/time/periods.ts';

/** The days that a report is about. A running quarter or year ends today. */
export interface Span extends Period, YearOrQuarter {
  isRunning: boolean;
}

export function spanOf({ year, quarter }: YearOrQuarter, today: Day): Span {
  const { first } = periodOf({ year, month: quarter && 3 * quarter - 2 });
  const { last } = periodOf({ year, month: quarter && 3 * quarter });
  if (first > today) throw new Refusal(400, 'board_period_not_begun', { first });
  const isRunning = today <= last;
  return { year, quarter, first, last: isRunning ? today : last, isRunning };
}
