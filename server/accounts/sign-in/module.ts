import { sendCode, signOut, verifyCode } from '#contract/calls/sign-in.ts';
import { clearSessionCookie } from '#server/api/access/session-cookie.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { checkCode, requestCode } from './by-code.ts';
import { openSession } from './sessions.ts';

export default defineModule({
  features: ({ smtpUrl }) => (smtpUrl ? ['mail'] : []),

  routes: (services) => [
    route(sendCode, async ({ body, request }) => ({
      sent: await requestCode(services, { ...body, client: request.ip }),
    })),

    route(verifyCode, async ({ body, request, reply }) => {
      const userId = await checkCode(services, { ...body, client: request.ip });
      return openSession(services, reply, { userId, cookie: body.cookie });
    }),

    route(
      signOut,
      async ({ caller, reply }) => {
        await services.db.deleteFrom('tokens').where('id', '=', caller.token.id).execute();
        clearSessionCookie(reply);
      },
      { kind: 'sign-in', action: 'signed-out' },
    ),
  ],

  jobs: ({ db, clock }) => [
    {
      name: 'forget-expired-sign-ins',
      schedule: '17 * * * *',
      async run() {
        const now = clock.now();
        await db.deleteFrom('tokens').where('expires_at', '<', now).execute();
        await db.deleteFrom('sign_in_codes').where('expires_at', '<', now).execute();
        await db.deleteFrom('rate_limits').where('resets_at', '<', now).execute();
      },
    },
  ],
});
