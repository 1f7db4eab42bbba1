import { createHash, timingSafeEqual } from 'node:crypto';
import fastifyCookie from '@fastify/cookie';
import { fastify, type FastifyInstance, type FastifyReply } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import type { z } from 'zod';
import {
  createAdminOnLauncher,
  getLauncherState,
  LAUNCHER_PATH,
  startOnLauncher,
} from '#contract/launcher.ts';
import { handOverSession } from '#server/accounts/sign-in/sessions.ts';
import { answerError } from '#server/api/http/errors.ts';
import { SECURITY_HEADERS } from '#server/api/http/headers.ts';
import { sameOriginCheck } from '#server/api/http/same-origin.ts';
import { serveWebPage } from '#server/api/http/web-page.ts';
import { WEB_ROOT } from '#server/host/start.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { ChosenServer } from './chosen-server.ts';

const digest = (text: string) => createHash('sha256').update(text).digest();

/** Serves the first screen, and takes its calls from whoever holds the key that was printed. */
export async function buildFirstScreenApp(chosen: ChosenServer, key: string): Promise<FastifyInstance> {
  const app = fastify();
  app.setValidatorCompiler(validatorCompiler);
  app.setErrorHandler(answerError);
  await app.register(fastifyCookie);

  const checkOrigin = sameOriginCheck({ host: '127.0.0.1', publicUrl: null });
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers(SECURITY_HEADERS);
    checkOrigin(request);
    done();
  });

  function take<Body extends { key: string }>(
    call: { path: string; body: z.ZodType<Body> },
    act?: (body: Body, reply: FastifyReply) => unknown,
  ) {
    app.post(LAUNCHER_PATH + call.path, { schema: { body: call.body } }, async (request, reply) => {
      const body = request.body as Body;
      if (!timingSafeEqual(digest(body.key), digest(key))) throw new Refusal(403, 'launcher_key_wrong');
      await act?.(body, reply);
      return chosen.state;
    });
  }

  take(getLauncherState);
  take(startOnLauncher, ({ mode }) => void chosen.start(mode));
  take(createAdminOnLauncher, async ({ admin }, reply) => {
    const token = await chosen.createFirstAdmin(admin);
    handOverSession(reply, token, true, chosen.ready?.services.settings.signIn.sessionHours ?? undefined);
  });
  app.all('/v1/*', () => {
    throw new Refusal(503, 'launcher_not_set_up');
  });

  await serveWebPage(app, WEB_ROOT);
  await app.ready();
  return app;
}
