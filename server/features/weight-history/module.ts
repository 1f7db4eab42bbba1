import {
  listWeightChanges,
  previewRollback,
  rollBackWeights,
  type Difference,
} from '#contract/calls/weight-history.ts';
import type { Translate } from '#contract/explanation-words.ts';
import { wordSetting } from '#contract/weight-words.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readTranslator } from '#server/engine/own-sources/names.ts';
import { readHistory } from './list.ts';
import { readRollback, rollBack } from './rollback.ts';

function auditedValues(t: Translate, restores: Difference[], side: 'from' | 'to') {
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
      const preview = await services.scores.preview({ model });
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
        const t = (await readTranslator(change.trx))('en');
        await audit.record(change.trx, {
          action: 'weights-rolled-back',
          subject: t('weightWords.version', { version: undoes }),
          before: auditedValues(t, restores, 'from'),
          after: { ...auditedValues(t, restores, 'to'), reason },
        });
        return { version };
      }),
    ),
  ],
});
