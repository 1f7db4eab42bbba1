import { getExpectedSources, nameExpectedSources } from '#contract/calls/expected-sources.ts';
import { inSourceOrder, type SourceId } from '#contract/catalogue/index.ts';
import type { Translate } from '#contract/explanation-words.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readTranslator } from '#server/engine/own-sources/names.ts';
import { withExpectedSources } from '#server/engine/weights/edits.ts';
import { currentModel, editModel } from '#server/engine/weights/models.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { namedSources } from '#server/scoring/coverage.ts';
import { watchOf } from './watch.ts';

async function readExpectedSources(cache: Cache) {
  const { named, expected } = await watchOf(cache);
  return { sources: named, in_force: expected };
}

const byName = (t: Translate, sources: SourceId[]) => ({
  sources: sources.map((source) => t(`sources.${source}`)),
});

export default defineModule({
  routes: ({ cache, scores }) => [
    route(getExpectedSources, () => readExpectedSources(cache)),

    route(nameExpectedSources, async ({ caller, body: { reason, ...body }, audit }) => {
      const sources = inSourceOrder(body.sources);
      await scores.change(async (change) => {
        const { model } = await currentModel(change.trx);
        const t = (await readTranslator(change.trx))('en');
        const unknown = sources.find((source) => !model[source]);
        if (unknown) throw new Refusal(400, 'expected_source_unknown', { source: unknown });

        const before = namedSources(model);
        refuseConflict({ sources: before }, { ...body, sources });
        await editModel(change, () => withExpectedSources(model, sources), { caller, reason });
        await audit.record(change.trx, {
          action: 'expected-sources-changed',
          subject: t('expectedSources.title'),
          before: byName(t, before),
          after: { ...byName(t, sources), reason: reason || undefined },
        });
      });
      return readExpectedSources(cache);
    }),
  ],
});
