import type { QuestProgress, QuestState } from '#contract/calls/quests.ts';
import {
  bonusFor,
  findQuestCriterion,
  PAID_DAYS,
  type CriterionName,
  type QuestCriterion,
} from '#contract/catalogue/quests.ts';
import { addDays, daysBetween, type Calendar, type Day } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import { sum } from '#server/scoring/curves.ts';
import type { Readings } from '#server/scoring/types.ts';
import { isEarned, isMissed, type BonusTask, type IsFixed } from './bonus-task.ts';
import { isMet, progressOf } from './progress.ts';

/** What a hotel keeps from the first time that it does a quest. */
export interface Completion {
  first_done_on: Day;
  done_on: Day;
  reopened_at: Date | null;
}

/** All of a quest that decides when it is done and what it pays. */
export interface QuestTerms {
  id: number;
  score: number;
  target: QuestCriterion | undefined;
  createdOn: Day;
}

/** A quest at one hotel. */
export interface HeldQuest extends QuestTerms {
  completion: Completion | undefined;
  /** What earns it, if it is a campaign's bonus. */
  task?: BonusTask;
}

/** How many machines, threats or subjects the ledger has open in a criterion, at one hotel. */
export type CountOpen = (target: QuestCriterion) => number;

/** Counts nothing, so that the levels alone decide: for a past day or a forecast. */
const WITHOUT_LEDGER: CountOpen = () => 0;
const NONE_FIXED: IsFixed = () => false;

type QuestRow = CriterionName & { id: number; score: number; created_at: Date };

export const termsOf = (quest: QuestRow, calendar: Calendar): QuestTerms => ({
  id: quest.id,
  score: quest.score,
  target: findQuestCriterion(quest),
  createdOn: calendar.dayOf(quest.created_at),
});

export const isDone = (completion: Completion | undefined) => completion?.reopened_at === null;

const paidUntil = ({ first_done_on }: Completion) => addDays(first_done_on, PAID_DAYS - 1);

const firstDoneOn = ({ completion }: HeldQuest) => completion?.first_done_on ?? '';
const firstDoneFirst = (one: HeldQuest, other: HeldQuest) =>
  firstDoneOn(one).localeCompare(firstDoneOn(other)) || one.id - other.id;

/**
 * Judges quests at one moment from readings and open findings. It does no I/O, so it answers as well for what a
 * hotel might have as for what it has.
 */
export function createJudge(calendar: Calendar, at: Date) {
  const today = calendar.dayOf(at);

  function progress(
    { target, createdOn }: QuestTerms,
    readings: Readings,
    countOpen: CountOpen,
  ): QuestProgress | null {
    const reading = target && readings[target.source];
    if (!target || !reading || reading.unmeasured?.includes(target.criterion.id)) return null;
    const found = progressOf(target, reading, countOpen(target), {
      from: createdOn,
      to: calendar.dayOf(new Date(reading.arrivedAt)),
    });
    return found && { ...found, is_stale: isStale(reading, at) };
  }

  /** The data that an admin overruled by reopening a quest does not complete it again; later data does. */
  function completes(quest: HeldQuest, readings: Readings, countOpen: CountOpen, isFixed: IsFixed): boolean {
    if (isDone(quest.completion)) return false;
    const reopenedAt = quest.completion?.reopened_at;
    if (quest.task) return isEarned(quest.task, today, isFixed, reopenedAt);

    const reading = quest.target && readings[quest.target.source];
    if (!reading || (reopenedAt && new Date(reading.arrivedAt) <= reopenedAt)) return false;
    const found = progress(quest, readings, countOpen);
    return found !== null && !found.is_stale && isMet(found);
  }

  const isInPaidDays = ({ completion }: HeldQuest) =>
    !completion || daysBetween(completion.first_done_on, today) < PAID_DAYS;

  const isLost = ({ task, completion }: HeldQuest) => !!task && !isDone(completion) && isMissed(task, today);

  const doneAmong = (quests: HeldQuest[]) => quests.filter((quest) => isDone(quest.completion));
  const bonusesOf = (done: HeldQuest[]) => sum(done.filter(isInPaidDays).map((quest) => quest.score));

  return {
    /** The quests that these readings complete, and the sum of the bonuses that the hotel is then paid. */
    settle(
      quests: HeldQuest[],
      readings: Readings,
      countOpen = WITHOUT_LEDGER,
      isFixed = NONE_FIXED,
    ): { completed: HeldQuest[]; bonuses: number } {
      const completed = quests.filter((quest) => completes(quest, readings, countOpen, isFixed));
      return { completed, bonuses: bonusesOf([...doneAmong(quests), ...completed]) };
    },

    /** What one of a hotel's quests pays, or paid. It gets only what those done before it leave. */
    payOf(quest: HeldQuest, quests: HeldQuest[]): number {
      if (isLost(quest)) return 0;
      const done = doneAmong(quests).toSorted(firstDoneFirst);
      if (!isDone(quest.completion)) return bonusFor(bonusesOf([quest]), bonusesOf(done));
      return bonusFor(quest.score, bonusesOf(done.slice(0, done.indexOf(quest))));
    },

    stateOf(quest: HeldQuest, readings: Readings, countOpen = WITHOUT_LEDGER): QuestState {
      const { completion, task } = quest;
      return {
        progress: progress(quest, readings, countOpen),
        done_on: completion && isDone(completion) ? completion.done_on : null,
        paid_until: completion ? paidUntil(completion) : null,
        ...(task && { task: { open: task.open.length, fixed: task.fixed, is_missed: isLost(quest) } }),
      };
    },
  };
}
