import { useQuery } from '@tanstack/react-query';
import { type CategoryWeights, coreCalls, listCategoryScores } from '#contract/calls/weights.ts';
import { catalogue, type SourceId } from '#contract/catalogue/index.ts';
import { send } from '../api/client.ts';
import { useFeature } from '../api/meta.ts';

interface SourceWeights {
  /** Missing where a plain v1 server lists the categories but withholds the core configuration. */
  scoringWeight?: number;
  categories: CategoryWeights[];
}

async function loadWeights(source: SourceId, isPlainServer: boolean): Promise<SourceWeights> {
  const core = send(coreCalls(source).get);
  if (!catalogue[source].listsCategoryScores) {
    const { api_scoring_weight, scores_weights } = await core;
    return { scoringWeight: api_scoring_weight, categories: scores_weights.scores_weight };
  }

  const [{ scores }, configuration] = await Promise.all([
    send(listCategoryScores(source)),
    isPlainServer ? core.catch(() => undefined) : core,
  ]);
  return {
    scoringWeight: configuration?.api_scoring_weight,
    // A plain v1 server spells the three values one way or the other.
    categories: scores.map(({ category, a, c, e, ...row }) => ({
      category,
      awareness: row.awareness ?? a,
      compliance: row.compliance ?? c,
      experience: row.experience ?? e,
    })),
  };
}

export function useSourceWeights(source: SourceId) {
  const isPlainServer = !useFeature('core-weights');
  return useQuery({
    queryKey: ['call', 'weights', source],
    queryFn: () => loadWeights(source, isPlainServer),
  });
}

/** A plain v1 server has category weights only for the sources that list them. */
export const useHasWeights = (source: SourceId): boolean =>
  useFeature('core-weights') || catalogue[source].listsCategoryScores;
