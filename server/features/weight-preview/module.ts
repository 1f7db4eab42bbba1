import { previewWeights } from '#contract/calls/weights.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { withCoreWeights, withCriterionWeights } from '#server/engine/weights/edits.ts';
import { currentModel } from '#server/engine/weights/models.ts';

export default defineModule({
  features: ['weight-preview'],
  routes: ({ scores }) => [
    route(previewWeights, async ({ db, body: edit }) => {
      const withCore = withCoreWeights((await currentModel(db)).model, edit.source, edit);
      return scores.preview({ model: withCriterionWeights(withCore, edit.source, edit.scores ?? {}) });
    }),
  ],
});
