import { useQuery } from '@tanstack/react-query';
import { listOwnWeights } from '#contract/calls/source-names.ts';
import { type CategoryWeights, coreCalls, listCategoryScores } from '#contract/calls/weights.ts';
import {
  BUILT_IN_SOURCES,
  type BuiltInSource,
  catalogue,
  entryOf,
  type SourceId,
} from '#contract/catalogue/index.ts';
import { isOwn } from '#contract/catalogue/own-sources.ts';
import { send } from '../api/client.ts';
import { useFeature } from '../api/meta.ts';
import { OWN_SOURCES } from '../sources/own-sources.ts';

interface SourceWeights {
  /** Missing where a plain v1 server lists the categories but withholds the core configuration. */
  scoringWeight?: number;
  categories: CategoryWeights[];
}

export interface WeighedSource extends Required<SourceWeights> {
  source: SourceId;
}

async function loadCore(source: BuiltInSource): Promise<WeighedSource> {
  const { api_scoring_weight, scores_weights } = await send(coreCalls(source).get);
  return { source, scoringWeight: api_scoring_weight, categories: scores_weights.scores_weight };
}

async function loadOwn(): Promise<WeighedSource[]> {
  const { sources } = await send(listOwnWeights);
  return sources.map(({ id, api_scoring_weight, categories }) => ({
    source: id,
    scoringWeight: api_scoring_weight,
    categories,
  }));
}

async function loadWeights(source: SourceId, isPlainServer: boolean): Promise<SourceWeights> {
  if (isOwn(source)) return (await loadOwn()).find((own) => own.source === source) ?? { categories: [] };
  if (!catalogue[source].listsCategoryScores) return loadCore(source);

  const core = send(coreCalls(source).get);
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

/** Those of every source, on a server that has `core-weights`. */
export function useAllWeights() {
  const hasOwn = useFeature(OWN_SOURCES);
  return useQuery({
    queryKey: ['call', 'scoring-weights'],
    queryFn: async () =>
      (await Promise.all([...BUILT_IN_SOURCES.map(loadCore), hasOwn ? loadOwn() : []])).flat(),
  });
}

/** A plain v1 server has category weights only for the sources that list them. */
export const useHasWeights = (source: SourceId): boolean =>
  useFeature('core-weights') || entryOf(source).listsCategoryScores;
