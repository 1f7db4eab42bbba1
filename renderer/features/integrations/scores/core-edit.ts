import { t } from 'i18next';
import { type CategoryWeights, coreCalls, type CoreConfiguration } from '#contract/calls/weights.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { send } from '#renderer/shared/api/client.ts';
import { wordError } from '#renderer/shared/api/problem.ts';

/** The v1 protocol saves the whole configuration, so it is read just before. Its version guards the gap. */
async function editCore(source: SourceId, edit: (current: CoreConfiguration) => Partial<CoreConfiguration>) {
  const calls = coreCalls(source);
  const current = await send(calls.get).catch((error: unknown) => {
    throw new Error(`${t('scoreEdit.unreadable')}. ${wordError(error)}`, { cause: error });
  });
  if (!current.scores_weights) throw new Error(t('scoreEdit.unreadable'));

  const { api_scoring_weight, scores_weights, version } = current;
  await send(calls.update, { body: { api_scoring_weight, scores_weights, version, ...edit(current) } });
}

export const saveCategory = (source: SourceId, edited: CategoryWeights): Promise<void> =>
  editCore(source, ({ scores_weights: { scores_weight: entries } }) => {
    const index = entries.findIndex(
      ({ category }) => category.toLowerCase() === edited.category.toLowerCase(),
    );
    if (index < 0) throw new Error(t('problems.unknown_category', { category: edited.category }));
    return { scores_weights: { scores_weight: entries.with(index, edited) } };
  });

export const saveScoringWeight = (source: SourceId, weight: number): Promise<void> =>
  editCore(source, () => ({ api_scoring_weight: weight }));
