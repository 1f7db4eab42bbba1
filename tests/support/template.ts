import { startServer } from '#server/host/start.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { TEST_SECRET_KEY, type Template } from './test-database.ts';

declare module 'vitest' {
  interface ProvidedContext {
    template: Template;
  }
}

/** Starts and stops a server once, which leaves its database migrated and its queues made. */
export async function prepareTemplate(dataDir: string, env = {}) {
  const variables = { POSTURE_SECRET_KEY: TEST_SECRET_KEY, POSTURE_LOG_LEVEL: 'error', ...env };
  const settings = readSettings(variables, { data: dataDir });
  await (await startServer({ settings, listen: false, schedules: false })).stop();
}
