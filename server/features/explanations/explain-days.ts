import type { Explanation, ScoreName } from '#contract/calls/explanations.ts';
import { entriesIn } from '#contract/catalogue/index.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { notMeasuredIn } from '#server/scoring/coverage.ts';
import { axesOf, lossesOf } from '#server/scoring/losses.ts';
import { reasonsFor, scoreOf } from '#server/scoring/reasons.ts';
import { scoreCategories } from '#server/scoring/score.ts';
import type { StoredDay } from './stored-days.ts';

export const NOTHING_TO_EXPLAIN: Explanation = {
  day: null,
  score: null,
  losses: [],
  bonus: 0,
  capped: 0,
  cap: null,
  coverage: null,
  provisional: false,
  sources: [],
  from: null,
  changes: [],
};

function sourcesOf({ model, readings, staleSources }: StoredDay, name: ScoreName): Explanation['sources'] {
  const counting = scoreCategories(model, readings).filter(({ mass }) =>
    axesOf(name).some((axis) => mass[axis] > 0),
  );
  return entriesIn(readings).map(([source, { arrivedAt }]) => ({
    source,
    arrived_at: arrivedAt,
    stale: staleSources.includes(source),
    ...(!counting.some((category) => category.source === source) && { is_weightless: true }),
  }));
}

/** One hotel's explanation. The bonus and the cap apply only to the overall score, not to the axes. */
export function explainDays(
  earlier: StoredDay | undefined,
  later: StoredDay,
  name: ScoreName,
  calendar: Calendar,
): Explanation {
  const score = scoreOf(later, name);
  const earlierScore = earlier && score !== null ? scoreOf(earlier, name) : null;
  const uncapped = scoreOf({ ...later, cap: Infinity }, name);
  return {
    day: later.day,
    score,
    losses: lossesOf(later.model, later.readings, name),
    bonus: name === 'overall' ? later.bonus : 0,
    capped: (uncapped ?? 0) - (score ?? 0),
    cap: later.cap,
    coverage: later.coverage,
    provisional: later.provisional,
    sources: sourcesOf(later, name),
    not_measured: notMeasuredIn(later.model, later.readings),
    from: earlier && earlierScore !== null ? { day: earlier.day, score: earlierScore } : null,
    changes: earlier ? reasonsFor(earlier, later, name, calendar) : [],
  };
}
