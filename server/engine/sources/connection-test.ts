import { isDeepStrictEqual } from 'node:util';
import { LockoutRisk, type Connector } from '#server/engine/connector.ts';
import type { Needs } from '#server/engine/services.ts';
import { describeProblem, Failure } from '#server/platform/problems/failure.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { createVendorHttp } from '#server/platform/vendor-http/client.ts';
import { loadSettings, withEdit } from './settings-store.ts';
import { updateSource } from './sync.ts';

/** Shorter than the client's 10 s timeout, so that the user learns that it was the vendor that timed out. */
const TEST_TIMEOUT_MS = 8000;

/** Tries the saved settings, with `edit` applied but not saved. */
export async function testConnection(
  services: Needs<'db' | 'clock' | 'calendar' | 'vault' | 'httpPolicy'>,
  connector: Connector,
  edit: Record<string, string | undefined> = {},
) {
  const { db, clock, calendar, vault, httpPolicy } = services;
  const saved = await loadSettings(services, connector);
  const settings = withEdit(connector, saved, edit);
  if (!connector.isConfigured(settings))
    return { success: false as const, ...describeProblem('not_configured') };

  const timeoutMs = Math.min(httpPolicy.timeoutMs, TEST_TIMEOUT_MS);
  const http = createVendorHttp({ ...httpPolicy, timeoutMs, retries: 0 });
  try {
    await connector.test({ db, calendar, vault, settings, http, now: clock.now() });
    return { message: translator('en')('connectionTest.succeeded') };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error instanceof LockoutRisk && isDeepStrictEqual(settings, saved)) {
      await updateSource(db, connector.calls.source).set({ is_paused: true }).execute();
    }
    return { success: false as const, ...error.problem };
  }
}
