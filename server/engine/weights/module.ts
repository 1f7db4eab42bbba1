import {
  coreCalls,
  listCategoryScores,
  SOURCES_WITH_CATEGORY_SCORES,
  type CoreConfiguration,
} from '#contract/calls/weights.ts';
import { BUILT_IN_SOURCES, type BuiltInSource } from '#contract/catalogue/index.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Needs } from '#server/engine/services.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { categoryWeightsOf, withCoreWeights } from './edits.ts';
import { currentModel, editModel, type VersionedModel } from './models.ts';
import { recordMoves } from './moves.ts';

const toCore = ({ model, version }: VersionedModel, source: BuiltInSource): CoreConfiguration => ({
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

function coreRoutes({ scores }: Needs<'scores'>, source: BuiltInSource): Route[] {
  const calls = coreCalls(source);
  return [
    route(calls.get, async ({ db }) => toCore(await currentModel(db), source)),

    route(calls.update, ({ caller, body: { reason, ...body }, audit }) =>
      scores.change(async (change) => {
        const before = toCore(await currentModel(change.trx), source);
        if ((body.version ?? before.version) !== before.version) throw new Refusal(409, 'weights_changed');
        const after = toCore(
          await editModel(change, ({ model }) => withCoreWeights(model, source, body), { caller, reason }),
          source,
        );
        await audit.record(change.trx, {
          action: 'weights-changed',
          subject: translator('en')(`sources.${source}`),
          before: weightsByCategory(before),
          after: { ...weightsByCategory(after), reason: reason || undefined },
        });
        return after;
      }),
    ),
  ];
}

export default defineModule({
  features: ['core-weights'],
  scoring: { afterFindings: recordMoves },
  routes: (services) => [
    ...BUILT_IN_SOURCES.flatMap((source) => coreRoutes(services, source)),
    ...SOURCES_WITH_CATEGORY_SCORES.map((source) =>
      route(listCategoryScores(source), async ({ db }) => {
        const rows = categoryWeightsOf((await currentModel(db)).model[source]);
        return {
          scores: rows.map((row) => ({ ...row, a: row.awareness, c: row.compliance, e: row.experience })),
        };
      }),
    ),
  ],
});
