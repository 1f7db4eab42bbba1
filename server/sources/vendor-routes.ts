import type { SyncStatus } from '#contract/calls/vendor.ts';
import { route, type Route } from '#server/http/route.ts';
import { Refusal } from '#server/problems/failure.ts';
import type { Needs, Services } from '#server/services.ts';
import { criterionWeightsOf, withCriterionWeights } from '#server/weights/edits.ts';
import { currentModel, editModel } from '#server/weights/models.ts';
import { testConnection } from './connection-test.ts';
import type { Connector } from './connector.ts';
import { syncJobName } from './schedule.ts';
import { loadSettings, masked, readSource, saveSettings } from './settings-store.ts';
import { updateSource } from './sync.ts';

async function statusOf(services: Needs<'db' | 'vault' | 'jobs'>, connector: Connector): Promise<SyncStatus> {
  const { source } = connector.calls;
  // Asked first, so that "not running" never comes with the state from before the sync.
  const running = await services.jobs.isPending(syncJobName(source));
  const row = await readSource(services.db, source);
  return {
    configured: connector.isConfigured(await loadSettings(services, connector)),
    running,
    progress: running ? row.progress : null,
    last_success_at: row.last_success_at?.toISOString() ?? null,
    last_error: row.last_problem?.message ?? null,
    last_error_at: row.last_error_at?.toISOString() ?? null,
    last_problem: row.last_problem,
    warnings: row.warnings,
    warning_count: row.warning_count,
    paused: row.is_paused,
  };
}

/** The routes that every vendor has. */
export function vendorRoutes(services: Services, connector: Connector): Route[] {
  const { db, jobs, scores } = services;
  const { calls } = connector;
  const { source } = calls;

  return [
    route(calls.getConfiguration, async () => {
      const settings = masked(connector, await loadSettings(services, connector));
      const textConfig = (await readSource(db, source)).display_text;
      const weights = criterionWeightsOf((await currentModel(db)).model[source]);
      return { configuration: { configuration: Object.assign(settings, { textConfig, scores: weights }) } };
    }),

    route(calls.saveGeneral, async ({ body }) => {
      await saveSettings(services, connector, body);
      return {};
    }),

    route(calls.saveText, async ({ body }) => {
      await updateSource(db, source).set({ display_text: body.textConfig }).execute();
      return {};
    }),

    route(calls.saveWeights, async ({ params, body }) => {
      await scores.change((change) =>
        editModel(change, ({ model }) => withCriterionWeights(model, source, body, params.group)),
      );
      return {};
    }),

    route(calls.test, ({ body }) => testConnection(services, connector, body)),

    route(calls.sync, async () => {
      if (!connector.isConfigured(await loadSettings(services, connector)))
        throw new Refusal(409, 'not_configured');
      await jobs.request(syncJobName(source));
      return {};
    }),

    route(calls.getStatus, () => statusOf(services, connector)),
  ];
}
