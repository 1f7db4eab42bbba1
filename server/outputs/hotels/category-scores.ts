import type { HeatCategory } from '#contract/calls/hotels.ts';
import { entriesIn } from '#contract/catalogue/index.ts';
import { readInputsOn } from '#server/engine/daily-inputs/store.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { scoreCategories, valuesOf } from '#server/scoring/score.ts';

export interface CategoryScores {
  /** Those that count in the overall score. */
  categories: Pick<HeatCategory, 'source' | 'category' | 'name'>[];
  /** By hotel id, in the order of `categories`. */
  byHotel: Record<number, (number | null)[]>;
}

async function readCategoryScores(db: Database, day: Day): Promise<CategoryScores> {
  const [{ model }, inputs] = await Promise.all([currentModel(db), readInputsOn(db, day)]);
  const counting = entriesIn(model)
    .filter(([, { scoringWeight }]) => scoringWeight > 0)
    .flatMap(([source, { categories }]) => categories.map((category) => ({ source, category })))
    .filter(({ category }) => valuesOf([category]) > 0);

  const byHotel: CategoryScores['byHotel'] = {};
  for (const { property_id, readings } of inputs) {
    const scores = new Map(
      scoreCategories(model, readings).map(({ category, kept }) => [category, 100 * kept]),
    );
    byHotel[property_id] = counting.map(({ category }) => scores.get(category) ?? null);
  }
  const categories = counting.map(({ source, category: { id, name } }) => ({ source, category: id, name }));
  return { categories, byHotel };
}

/** Of every hotel in the group, by the engine that made that day's records. */
export const categoryScoresOf = (cache: Cache, day: Day) =>
  cache.get(`category scores on ${day}`, (db) => readCategoryScores(db, day));
