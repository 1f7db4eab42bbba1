import { criteriaIn, entryOf, type SourceId } from '#contract/catalogue/index.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Database } from '#server/platform/database/database.ts';
import { weightsOf } from '#server/scoring/model.ts';
import type { ScoringModel } from '#server/scoring/types.ts';

export const harmlessCriteria = (source: SourceId) =>
  criteriaIn(entryOf(source)).flatMap(({ id, isHarmless }) => (isHarmless ? id : []));

/** The criteria whose findings the ledger leaves out under these weights. */
export function unrecordedCriteria(source: SourceId, model: ScoringModel): string[] {
  const weighed = weightsOf(model, source).categories.flatMap(({ criteria }) =>
    criteria.filter(({ weight }) => weight !== 0),
  );
  return harmlessCriteria(source).filter((harmless) => !weighed.some(({ id }) => id === harmless));
}

export const readUnrecordedCriteria = async (db: Database, source: SourceId) =>
  harmlessCriteria(source).length === 0 ? [] : unrecordedCriteria(source, (await currentModel(db)).model);
