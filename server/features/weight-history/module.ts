import {
  listWeightChanges,
  previewRollback,
  rollBackWeights,
  type Difference,
} from '#contract/calls/weight-history.ts';
import { wordSetting } from '#contract/weight-words.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { previewModel } from '#server/features/weight-preview/preview.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { readHistory } from './list.ts';
import { readRollback, rollBack } from './rollback.ts';

function auditedValues(restores: Difference[], side: 'from' | 'to') {
  const t = translator('en');
  return Object.fromEntries(
    restores.flatMap((one) => ('from' in one ? [[wordSetting(t, one), one[side]]] : [])),
  );
}

export default defineModule({
  features: ['weight-history'],
  routes: (services) => [
    route(listWeightChanges, ({ db, query }) => readHistory(db, query)),

    route(previewRollback, async ({ db, params }) => {
      const { current, model, ...plan } = await readRollback(db, params.version);
      const preview = await previewModel({ ...services, db }, current.model, model);
      return { ...plan, ...preview, current_version: current.version };
    }),

    route(rollBackWeights, ({ caller, params: { version: undoes }, body, audit }) =>
      services.scores.change(async (change) => {
        const reason = body?.reason || undefined;
        const { version, restores } = await rollBack(
          change,
          { caller, reason, undoes },
          body?.current_version,
        );
        await audit.record(change.trx, {
          action: 'weights-rolled-back',
          subject: translator('en')('weightWords.version', { version: undoes }),
          before: auditedValues(restores, 'from'),
          after: { ...auditedValues(restores, 'to'), reason },
        });
        return { version };
      }),
    ),
  ],
});
