import { beginSingleSignOn, exchangeSignOnCode } from '#contract/calls/single-sign-on.ts';
import { openSession } from '#server/accounts/sign-in/sessions.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { addBrowserSteps, originOf, START_PATH } from './browser-steps.ts';
import { redeemCode } from './hand-off.ts';
import { recordRefusal } from './refusals.ts';

export default defineModule({
  features: ({ oidc }) => (oidc ? ['sso'] : []),
  pages: addBrowserSteps,
  routes: (services) => [
    route(beginSingleSignOn, ({ body, request }) => {
      if (!services.settings.oidc) throw new Refusal(404, 'sso_not_set_up');
      const url = new URL(START_PATH, originOf(services.settings, request));
      url.search = String(new URLSearchParams({ ...body }));
      return { url: url.href };
    }),

    route(exchangeSignOnCode, async ({ db, body, request, reply }) => {
      const inside = { ...services, db };
      try {
        const userId = await redeemCode(inside, body.code, body.verifier);
        return await openSession(inside, reply, { userId });
      } catch (error) {
        if (error instanceof Refusal) await recordRefusal(inside, request, { reason: error.problem.code });
        throw error;
      }
    }),
  ],
});
