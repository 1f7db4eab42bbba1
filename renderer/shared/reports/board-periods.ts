import type { YearOrQuarter } from '#contract/calls/board-report.ts';
import { addMonths, type Month } from '../months.ts';

const QUARTERS_OFFERED = 8;
const YEARS_OFFERED = 3;

export interface BoardPeriod extends YearOrQuarter {
  isRunning: boolean;
}

const quarterOf = ({ year, month }: Month) => ({ year, quarter: Math.ceil(month / 3) });

/** The latest quarters and years, each starting with the running one. */
export const boardPeriods = (now: Month): Record<'quarters' | 'years', BoardPeriod[]> => ({
  quarters: Array.from({ length: QUARTERS_OFFERED }, (_, back) => ({
    ...quarterOf(addMonths(now, -3 * back)),
    isRunning: back === 0,
  })),
  years: Array.from({ length: YEARS_OFFERED }, (_, back) => ({
    year: now.year - back,
    isRunning: back === 0,
  })),
});

export const lastFinishedQuarter = (now: Month): YearOrQuarter => quarterOf(addMonths(now, -3));
