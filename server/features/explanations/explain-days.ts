import type { Explanation, ScoreName } from '#contract/calls/explanations.ts';
import { entriesIn } from '#contract/catalogue/index.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { notMeasuredIn } from '#server/scoring/coverage.ts';
import { axesOf, lossesIn } from '#server/scoring/losses.ts';
import { explainMove, scoreIn } from '#server/scoring/reasons.ts';
import { scoreCategories, type ScoredCategory } from '#server/scoring/score.ts';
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

function sourcesOf(
  { readings, staleSources }: StoredDay,
  categories: ScoredCategory[],
  name: ScoreName,
): Explanation['sources'] {
  const counting = categories.filter(({ mass }) => axesOf(name).some((axis) => mass[axis] > 0));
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
  const categories = scoreCategories(later.model, later.readings);
  const score = scoreIn(categories, later, name);
  const uncapped = scoreIn(categories, { bonus: later.bonus, cap: Infinity }, name);
  const move = earlier && score !== null ? explainMove(earlier, later, name, calendar) : undefined;
  return {
    day: later.day,
    score,
    losses: lossesIn(categories, later.readings, name),
    bonus: name === 'overall' ? later.bonus : 0,
    capped: (uncapped ?? 0) - (score ?? 0),
    cap: later.cap,
    coverage: later.coverage,
    provisional: later.provisional,
    sources: sourcesOf(later, categories, name),
    not_measured: notMeasuredIn(later.model, later.readings),
    from: earlier && move ? { day: earlier.day, score: move.start } : null,
    changes: move?.reasons ?? [],
  };
}
