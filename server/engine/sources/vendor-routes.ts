import type { SyncStatus } from '#contract/calls/vendor.ts';
import { route, type Route } from '#server/api/http/route.ts';
import type { Connector } from '#server/engine/connector.ts';
import type { Needs } from '#server/engine/services.ts';
import { criterionWeightsOf, withCriterionWeights } from '#server/engine/weights/edits.ts';
import { currentModel, editModel } from '#server/engine/weights/models.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { testConnection } from './connection-test.ts';
import { syncJobName } from './schedule.ts';
import { loadSettings, masked, readSource, saveSettings } from './settings-store.ts';
import { updateSource, type SyncNeeds } from './sync.ts';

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

async function configurationOf(services: Needs<'db' | 'vault'>, connector: Connector) {
  const { source } = connector.calls;
  const settings = masked(connector, await loadSettings(services, connector));
  const textConfig = (await readSource(services.db, source)).display_text;
  const scores = criterionWeightsOf((await currentModel(services.db)).model[source]);
  return Object.assign(settings, { textConfig, scores });
}

/** The routes that every vendor has. */
export function vendorRoutes(services: SyncNeeds & Needs<'jobs'>, connector: Connector): Route[] {
  const { db, jobs, scores } = services;
  const { calls } = connector;
  const { source } = calls;
  const subject = translator('en')(`sources.${source}`);
  const state = () => configurationOf(services, connector);

  async function saveText(text: string) {
    await updateSource(db, source).set({ display_text: text }).execute();
  }

  async function saveWeights(weights: Record<string, number>, categorySlug?: string) {
    await scores.change((change) =>
      editModel(change, ({ model }) => withCriterionWeights(model, source, weights, categorySlug)),
    );
  }

  async function requestSync() {
    if (!connector.isConfigured(await loadSettings(services, connector)))
      throw new Refusal(409, 'not_configured');
    await jobs.request(syncJobName(source));
  }

  const settingsAudit = { action: 'source-changed', subject, state };
  return [
    route(calls.getConfiguration, async () => ({ configuration: { configuration: await state() } })),
    route(calls.saveGeneral, ({ body }) => saveSettings(services, connector, body), settingsAudit),
    route(calls.saveText, ({ body }) => saveText(body.textConfig), settingsAudit),
    route(calls.saveWeights, ({ params, body }) => saveWeights(body, params.group), {
      action: 'weights-changed',
      subject,
      state,
    }),
    route(calls.test, ({ body }) => testConnection(services, connector, body), {
      action: 'connection-tested',
      subject,
    }),
    route(calls.sync, requestSync, { action: 'sync-requested', subject }),
    route(calls.getStatus, () => statusOf(services, connector)),
  ];
}
