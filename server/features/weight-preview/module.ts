import { previewWeights } from '#contract/calls/weights.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { previewEdit } from './preview.ts';

export default defineModule({
  features: ['weight-preview'],
  routes: (services) => [route(previewWeights, ({ db, body }) => previewEdit({ ...services, db }, body))],
});
