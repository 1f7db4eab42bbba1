import { getSessionTime, reportActivity, SESSION_LIMITS } from '#contract/calls/session.ts';
import { getSignInRules } from '#contract/calls/sign-in-rules.ts';
import { redeemAdminLink, sendCode, signOut, verifyCode } from '#contract/calls/sign-in.ts';
import { hasEnded } from '#server/accounts/tokens/session-end.ts';
import { clearSessionCookie } from '#server/api/access/session-cookie.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { trustedNow } from '#server/platform/database/trusted-time.ts';
import { checkCode, requestCode } from './by-code.ts';
import { redeemLinkCode } from './link-codes.ts';
import { recordingRefusal } from './refusals.ts';
import { readSessionTime } from './session-time.ts';
import { openSession, sessionHoursOf } from './sessions.ts';

export default defineModule({
  features: ({ smtpUrl, signIn }) => [
    'sign-in-rules',
    ...(smtpUrl ? ['mail'] : []),
    ...(signIn.ssoOnly ? ['sso-only'] : []),
    ...(signIn.idleMinutes || signIn.sessionHours ? [SESSION_LIMITS] : []),
  ],

  routes: (services) => [
    route(sendCode, async ({ db, body, request }) => ({
      sent: await requestCode({ ...services, db }, { ...body, client: request.ip }),
    })),

    route(verifyCode, async ({ db, body, request, reply }) => {
      const userId = await checkCode({ ...services, db }, { ...body, client: request.ip });
      return openSession({ ...services, db }, reply, { userId, by: 'code', cookie: body.cookie });
    }),

    route(redeemAdminLink, async ({ db, body, request, reply }) => {
      const inside = { ...services, db };
      const userId = await recordingRefusal(inside, request, () => redeemLinkCode(inside, body.code, null));
      await openSession(inside, reply, { userId, by: 'operator', cookie: true });
    }),

    // The guard has already counted a report as activity, as it does any write.
    ...[getSessionTime, reportActivity].map((call) =>
      route(call, ({ db, caller }) => readSessionTime({ ...services, db }, caller)),
    ),

    route(getSignInRules, () => {
      const { settings } = services;
      return {
        sso_only: settings.signIn.ssoOnly,
        idle_minutes: settings.signIn.idleMinutes,
        session_hours: sessionHoursOf(settings),
        tokens_need_session: settings.signIn.tokensNeedSession,
      };
    }),

    route(signOut, async ({ db, caller, reply, audit }) => {
      await db.transaction().execute(async (trx) => {
        await trx.deleteFrom('tokens').where('id', '=', caller.token.id).execute();
        await audit.record(trx, { kind: 'sign-in', action: 'signed-out', hotels: [] });
      });
      clearSessionCookie(reply);
    }),
  ],

  jobs: ({ db, clock, settings }) => [
    {
      name: 'forget-expired-sign-ins',
      schedule: '17 * * * *',
      async run() {
        const now = await trustedNow({ db, clock });
        const tokens = await db.selectFrom('tokens').selectAll().execute();
        const ended = tokens.filter((token) => hasEnded(token, settings.signIn, now)).map(({ id }) => id);
        await db.deleteFrom('tokens').where(isAnyOf('id', ended)).execute();
        await db.deleteFrom('sign_in_codes').where('expires_at', '<', now).execute();
        await db.deleteFrom('rate_limits').where('resets_at', '<', now).execute();
      },
    },
  ],
});
