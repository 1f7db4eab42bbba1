import { isBelowMinimum, TOO_OLD, type MinimumApp } from '#contract/app-version.ts';
import type { Call } from '#contract/call.ts';
import { listAlerts } from '#contract/calls/alerts.ts';
import { getUrgent } from '#contract/calls/attention.ts';
import { signOut } from '#contract/calls/sign-in.ts';
import { listSourceNames } from '#contract/calls/source-names.ts';
import type { Language } from '#contract/fields.ts';
import type { Incoming, Route } from '#server/api/http/route.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { identifyDevice } from './identify.ts';
import { deviceRecorder } from './record.ts';

/** An app that is too old may sit unseen in the tray, where its silence would pass for good news. */
const OPEN_TO_OLD_APPS = new Set<Call>([listAlerts, listSourceNames, getUrgent, signOut]);

/** The app of release 0.1.0 cannot translate this, and shows the message as it comes. */
function tooOld(version: string, minimum: MinimumApp, language: Language) {
  const values = { version, minimum: minimum.version, url: minimum.download_url };
  const refusal = new Refusal(403, TOO_OLD, values);
  refusal.problem.message = translator(language)('problems.app_too_old', { replace: values });
  return refusal;
}

/** Notes the device of each signed-in call, and refuses a desktop app that is below the minimum. */
export function withDevices(services: Needs<'db' | 'clock' | 'log' | 'settings'>, routes: Route[]): Route[] {
  const record = deviceRecorder(services);
  const { minimumApp } = services.settings;

  const watched = (route: Route): Route => ({
    ...route,
    async handle(incoming) {
      const { caller, request } = incoming as Incoming<Call>;
      const device = caller.token.kind === 'session' ? identifyDevice(request.headers) : null;
      if (device) await record(caller, device);

      const version = OPEN_TO_OLD_APPS.has(route.call) ? null : device?.app_version;
      if (version && minimumApp && isBelowMinimum(version, minimumApp)) {
        throw tooOld(version, minimumApp, caller.language);
      }
      return route.handle(incoming);
    },
  });
  return routes.map((route) => (route.call.permission === 'public' ? route : watched(route)));
}
