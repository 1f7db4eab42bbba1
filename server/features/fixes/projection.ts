// What a hotel would look like after some fixes. No I/O.
import type { SourceId } from '#contract/catalogue/index.ts';
import type { LevelsAfter } from '#server/engine/inspection.ts';
import { createJudge, type CountOpen, type HeldQuest } from '#server/features/quests/rules.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import { score } from '#server/scoring/score.ts';
import type { Readings, Scores } from '#server/scoring/types.ts';
import type { OpenFinding } from './findings.ts';
import { staleAmong, type Hotel } from './hotel.ts';

interface CompletedQuest {
  id: number;
  /** The open findings that it waits for. */
  needs: OpenFinding[];
  /** What it would pay if no other were completed with it. */
  bonus: number;
}

export interface Projection {
  readings: Readings;
  completed: CompletedQuest[];
  scores: Scores | null;
}

/** The hotel once these findings are fixed and these sources have arrived again. By default, their own sources. */
export type Projector = (fixed: OpenFinding[], sources?: SourceId[]) => Projection;

export const sourcesOf = (findings: OpenFinding[]) => [...new Set(findings.map(({ spell }) => spell.source))];

function needsOf({ target, task }: HeldQuest, open: OpenFinding[]) {
  const inTask = new Set(task?.open);
  return open.filter(({ spell, criteria }) =>
    target ? spell.source === target.source && criteria.includes(target.criterion.id) : inTask.has(spell.id),
  );
}

/** Runs the steps that write a day's record, on corrected facts: levels, then quests, then the score. */
export function createProjector(
  calendar: Calendar,
  hotel: Hotel,
  levelsAfterOf: Map<SourceId, LevelsAfter | undefined>,
): Projector {
  const judge = createJudge(calendar, hotel.now);
  const needs = new Map(hotel.quests.map((quest) => [quest, needsOf(quest, hotel.open)]));
  const behind = new Map(hotel.quests.map((quest) => [quest.target, needs.get(quest)]));

  function readingsAfter(fixed: OpenFinding[], sources: SourceId[]): Readings {
    const readings = { ...hotel.readings };
    for (const source of sources) {
      const held = readings[source];
      const levelsAfter = levelsAfterOf.get(source);
      if (!held || !levelsAfter) continue;
      // A stale source is scored as of its last arrival, since its old facts must not count as today's.
      const asOf = isStale(held, hotel.now) ? new Date(held.arrivedAt) : hotel.now;
      const keys = fixed.filter(({ spell }) => spell.source === source).map(({ key }) => key);
      readings[source] = { ...levelsAfter(new Set(keys), asOf), arrivedAt: asOf.toISOString() };
    }
    return readings;
  }

  return (ticked, sources = sourcesOf(ticked)) => {
    // A held finding is left out: the next sync could not see that it was fixed.
    const fixed = ticked.filter(({ is_held }) => !is_held);
    const readings = readingsAfter(fixed, sources);

    // Nor does a stale source complete a quest.
    const stale = staleAmong(hotel, sources).map(({ source }) => source);
    const closed = new Set(fixed.flatMap(({ spell }) => (stale.includes(spell.source) ? [] : spell.id)));
    const countOpen: CountOpen = (target) =>
      behind.get(target)?.filter(({ spell }) => !closed.has(spell.id)).length ?? 0;
    const { completed, bonuses } = judge.settle(hotel.quests, readings, countOpen, (id) => closed.has(id));
    return {
      readings,
      completed: completed.map((quest) => ({
        id: quest.id,
        needs: needs.get(quest) ?? [],
        bonus: judge.payOf(quest, hotel.quests),
      })),
      scores: score(hotel.model, readings, bonuses),
    };
  };
}
