import type { Metric } from '#contract/calls/dashboard.ts';
import { MEDALS, type MedalKind } from '#contract/calls/leaderboard.ts';
import type { QuestCompletion } from '#contract/calls/quests.ts';
import { calendarDate } from '#renderer/shared/format.ts';
import type { Month } from '#renderer/shared/months.ts';
import { changeOf, dayOf, medalsOf } from '#renderer/shared/scores/records.ts';

export const WEEK_LENGTH = 7;

export interface WonMedal {
  day: string;
  medal: MedalKind;
  /** The winner, in the overall view. */
  name?: string;
}

export interface MonthEvents {
  metrics: Metric[];
  medals: WonMedal[];
  completions: QuestCompletion[];
}

export interface CalendarDay {
  number: number;
  metric: Metric | undefined;
  /** In points since the day before, within the month. */
  change: number | null;
  medals: WonMedal[];
  completions: QuestCompletion[];
}

export const medalsOnRecords = (metrics: Metric[]): WonMedal[] =>
  metrics.flatMap((metric) =>
    MEDALS.filter((medal) => medalsOf(metric)[medal] > 0).map((medal) => ({ day: dayOf(metric), medal })),
  );

/** The month's weeks from Monday to Sunday. A place that belongs to another month is null. */
export function weeksOf(
  month: Month,
  { metrics, medals, completions }: MonthEvents,
): (CalendarDay | null)[][] {
  const length = new Date(Date.UTC(month.year, month.month, 0)).getUTCDate();
  const placesBefore = (new Date(Date.UTC(month.year, month.month - 1)).getUTCDay() + 6) % WEEK_LENGTH;

  function dayAt(place: number): CalendarDay | null {
    const number = place - placesBefore + 1;
    if (number < 1 || number > length) return null;
    const isThen = (day: string) => calendarDate(day).day === number;
    const newestFirst = metrics.filter((metric) => calendarDate(dayOf(metric)).day <= number);
    const metric = newestFirst.find((record) => isThen(dayOf(record)));
    return {
      number,
      metric,
      change: metric ? changeOf(newestFirst, 'overall') : null,
      medals: medals.filter(({ day }) => isThen(day)),
      completions: completions.filter(({ day }) => isThen(day)),
    };
  }

  return Array.from({ length: Math.ceil((placesBefore + length) / WEEK_LENGTH) }, (_, week) =>
    Array.from({ length: WEEK_LENGTH }, (_, weekday) => dayAt(week * WEEK_LENGTH + weekday)),
  );
}
