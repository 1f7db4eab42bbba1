import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route, type Route } from '#server/api/http/route.ts';
import type { WithoutDatabase } from '#server/api/module.ts';
import type { Connector } from '#server/engine/connector.ts';
import type { Needs, Services } from '#server/engine/services.ts';
import { criterionWeightsOf, withCriterionWeights } from '#server/engine/weights/edits.ts';
import { currentModel, editModel } from '#server/engine/weights/models.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { testConnection } from './connection-test.ts';
import { syncJobName } from './schedule.ts';
import { loadSettings, lockSource, masked, readSource, saveSettings } from './settings-store.ts';
import { readStatus } from './status.ts';
import { updateSource } from './sync.ts';

async function configurationOf(services: Needs<'db' | 'vault'>, connector: Connector) {
  const { source } = connector.calls;
  const settings = masked(connector, await loadSettings(services, connector));
  const textConfig = (await readSource(services.db, source)).display_text;
  const scores = criterionWeightsOf((await currentModel(services.db)).model[source]);
  return Object.assign(settings, { textConfig, scores });
}

/** The routes that every vendor has. */
export function vendorRoutes(services: WithoutDatabase<Services>, connector: Connector): Route[] {
  const { jobs, scores } = services;
  const { calls } = connector;
  const { source } = calls;
  const subject = translator('en')(`sources.${source}`);

  return [
    route(calls.getConfiguration, async ({ db }) => ({
      configuration: { configuration: await configurationOf({ ...services, db }, connector) },
    })),
    route(calls.getStatus, ({ untagged: { db, caller } }) =>
      readStatus({ ...services, db }, connector, caller.hotels),
    ),

    route(calls.saveGeneral, ({ db, body, audit }) =>
      db.transaction().execute(async (trx) => {
        const inside = { ...services, db: trx };
        await lockSource(trx, source);
        // Masked, so that `expected` cannot be used to guess a secret.
        const edit = refuseConflict(masked(connector, await loadSettings(inside, connector)), body);
        const states = await saveSettings(inside, connector, edit);
        await audit.record(trx, { action: 'source-changed', subject, ...states, sent: edit });
      }),
    ),
    route(calls.saveText, ({ db, body, audit }) =>
      db.transaction().execute(async (trx) => {
        const before = { textConfig: (await lockSource(trx, source)).display_text };
        const after = refuseConflict(before, body);
        await updateSource(trx, source).set({ display_text: after.textConfig }).execute();
        await audit.record(trx, { action: 'source-changed', subject, before, after });
      }),
    ),
    route(calls.saveWeights, ({ caller, params, body: { reason, ...body }, audit }) =>
      scores.change(async (change) => {
        const old = await currentModel(change.trx);
        const weights = refuseConflict(criterionWeightsOf(old.model[source]), body);
        const edited = await editModel(
          change,
          ({ model }) => withCriterionWeights(model, source, weights, params.group),
          { caller, reason },
        );
        await change.reweighed(source);
        const [before, after] = [old, edited].map(({ model }) => ({
          scores: criterionWeightsOf(model[source]),
        }));
        await audit.record(change.trx, {
          action: 'weights-changed',
          subject,
          before,
          after: { ...after, reason: reason || undefined },
        });
      }),
    ),

    route(calls.test, async ({ db, body, audit }) => {
      // Audit first, since a call to the vendor cannot be rolled back.
      await audit.recordAlone({ action: 'connection-tested', subject });
      return testConnection({ ...services, db }, connector, body);
    }),
    route(calls.sync, async ({ db, audit }) => {
      const settings = await loadSettings({ ...services, db }, connector);
      if (!connector.isConfigured(settings)) throw new Refusal(409, 'not_configured');
      await jobs.request(syncJobName(source), (trx) =>
        audit.record(trx, { action: 'sync-requested', subject }),
      );
    }),
  ];
}
