import { beginSingleSignOn, exchangeSignOnCode, SIGN_ON_START_PATH } from '#contract/calls/single-sign-on.ts';
import { recordingRefusal } from '#server/accounts/sign-in/refusals.ts';
import { openSession } from '#server/accounts/sign-in/sessions.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { addBrowserSteps, originOf } from './browser-steps.ts';
import { redeemCode } from './hand-off.ts';

export default defineModule({
  features: ({ oidc }) => (oidc ? ['sso'] : []),
  pages: addBrowserSteps,
  routes: (services) => [
    route(beginSingleSignOn, ({ body, request }) => {
      if (!services.settings.oidc) throw new Refusal(404, 'sso_not_set_up');
      const url = new URL(SIGN_ON_START_PATH, originOf(services.settings, request));
      url.search = String(new URLSearchParams({ ...body }));
      return { url: url.href };
    }),

    route(exchangeSignOnCode, async ({ db, body, request, reply }) => {
      const inside = { ...services, db };
      const userId = await recordingRefusal(inside, request, () =>
        redeemCode(inside, body.code, body.verifier),
      );
      return openSession(inside, reply, { userId, by: 'sso' });
    }),
  ],
});
