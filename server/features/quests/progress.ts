import type { QuestProgress } from '#contract/calls/quests.ts';
import { progressUnitOf, STREAK_DAYS, type QuestCriterion } from '#contract/catalogue/quests.ts';
import { daysBetween, type Day } from '#server/platform/time/calendar.ts';
import type { Levels } from '#server/scoring/types.ts';

export type Progress = Omit<QuestProgress, 'is_stale'>;

/** From the day that the quest was created to the day of the source's last arrival. */
interface StreakWindow {
  from: Day;
  to: Day;
}

export const isMet = ({ count, goal }: Progress) => count === goal;

export const isStreak = (unit: Progress['unit']) => unit === 'quiet_days' || unit === 'traffic_days';

/**
 * `open` is the ledger's count of open findings. It can exceed the count in `levels`, which leaves out held findings,
 * so the larger is used. It is 0 for a past day or a forecast, which the ledger does not describe.
 *
 * Null where there is too little to judge: a hotel that lost its agents has not encrypted all its disks, and a
 * check with no data, or one that was deleted, does not have nothing open.
 */
export function progressOf(
  target: QuestCriterion,
  levels: Levels,
  open: number,
  { from, to }: StreakWindow,
): Progress | null {
  if (levels.withholdsQuests) return null;
  const unit = progressUnitOf(target);
  const measure = levels.measures[target.criterion.id];
  const { count = 0, of = 0, lastDay = from } = measure ?? {};

  if (isStreak(unit)) {
    const days = unit === 'quiet_days' ? daysBetween(lastDay, to) : (levels.figures.traffic_streak ?? 0);
    return {
      unit,
      count: Math.max(0, Math.min(days, daysBetween(from, to), STREAK_DAYS)),
      goal: STREAK_DAYS,
    };
  }
  if (!measure) return null;
  const remaining = Math.max(open, target.criterion.isGood ? of - count : count);
  if (target.criterion.unit.kind === 'open') return { unit, count: remaining, goal: 0 };
  return of === 0 ? null : { unit, count: Math.max(0, of - remaining), goal: of };
}
