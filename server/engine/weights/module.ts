import {
  coreCalls,
  listCategoryScores,
  SOURCES_WITH_CATEGORY_SCORES,
  type CoreConfiguration,
} from '#contract/calls/weights.ts';
import { SOURCE_IDS, type SourceId } from '#contract/catalogue/index.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Needs } from '#server/engine/services.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { categoryWeightsOf, withCoreWeights } from './edits.ts';
import { currentModel, editModel, type VersionedModel } from './models.ts';

const toCore = ({ model, version }: VersionedModel, source: SourceId): CoreConfiguration => ({
  api_scoring_weight: model[source].scoringWeight,
  scores_weights: { scores_weight: categoryWeightsOf(model[source]) },
  version,
});

/** By name, so that the audit log can tell which category changed. */
const weightsByCategory = ({ api_scoring_weight, scores_weights }: CoreConfiguration) => ({
  api_scoring_weight,
  categories: Object.fromEntries(
    scores_weights.scores_weight.map(({ category, ...values }) => [category, values]),
  ),
});

function coreRoutes({ db, scores }: Needs<'db' | 'scores'>, source: SourceId): Route[] {
  const calls = coreCalls(source);
  return [
    route(calls.get, async () => toCore(await currentModel(db), source)),

    route(
      calls.update,
      async ({ body }) => {
        const edited = await scores.change((change) =>
          editModel(change, ({ model, version }) => {
            if ((body.version ?? version) !== version) throw new Refusal(409, 'weights_changed');
            return withCoreWeights(model, source, body);
          }),
        );
        return toCore(edited, source);
      },
      {
        action: 'weights-changed',
        subject: translator('en')(`sources.${source}`),
        state: async () => weightsByCategory(toCore(await currentModel(db), source)),
      },
    ),
  ];
}

export default defineModule({
  features: ['core-weights'],
  routes: (services) => [
    ...SOURCE_IDS.flatMap((source) => coreRoutes(services, source)),
    ...SOURCES_WITH_CATEGORY_SCORES.map((source) =>
      route(listCategoryScores(source), async () => {
        const rows = categoryWeightsOf((await currentModel(services.db)).model[source]);
        return {
          scores: rows.map((row) => ({ ...row, a: row.awareness, c: row.compliance, e: row.experience })),
        };
      }),
    ),
  ],
});
