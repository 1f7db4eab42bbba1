import { getExpectedSources, nameExpectedSources } from '#contract/calls/expected-sources.ts';
import { BUILT_IN_SOURCES, type SourceId } from '#contract/catalogue/index.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { withExpectedSources } from '#server/engine/weights/edits.ts';
import { currentModel, editModel } from '#server/engine/weights/models.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { namedSources } from '#server/scoring/coverage.ts';
import { watchOf } from './watch.ts';

async function readExpectedSources(cache: Cache) {
  const { named, expected } = await watchOf(cache);
  return { sources: named, in_force: expected };
}

const byName = (sources: SourceId[]) => ({
  sources: sources.map((source) => translator('en')(`sources.${source}`)),
});

export default defineModule({
  routes: ({ cache, scores }) => [
    route(getExpectedSources, () => readExpectedSources(cache)),

    route(nameExpectedSources, async ({ caller, body: { reason, ...body }, audit }) => {
      const sources = BUILT_IN_SOURCES.filter((source) => body.sources.includes(source));
      await scores.change(async (change) => {
        const before = namedSources((await currentModel(change.trx)).model);
        refuseConflict({ sources: before }, { ...body, sources });
        await editModel(change, ({ model }) => withExpectedSources(model, sources), { caller, reason });
        await audit.record(change.trx, {
          action: 'expected-sources-changed',
          subject: translator('en')('expectedSources.title'),
          before: byName(before),
          after: { ...byName(sources), reason: reason || undefined },
        });
      });
      return readExpectedSources(cache);
    }),
  ],
});
