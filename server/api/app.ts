import fastifyCookie from '@fastify/cookie';
import {
  fastify,
  LogController,
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyRequest,
} from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import { isWrite } from '#contract/call.ts';
import type { Authenticate, Caller } from '#server/api/access/caller.ts';
import { authorize, requireHotelInInput, viewOf } from '#server/api/access/guard.ts';
import { actorOf, createAudit } from '#server/api/audit/audit.ts';
import { serializeAnswers } from '#server/api/http/answers.ts';
import { acceptFiles, acceptJson, refuseUnstorable } from '#server/api/http/bodies.ts';
import { answerError, LARGEST_JSON_BYTES } from '#server/api/http/errors.ts';
import { sendFile } from '#server/api/http/files.ts';
import { SECURITY_HEADERS } from '#server/api/http/headers.ts';
import { describeRoutes, schemaOf } from '#server/api/http/openapi.ts';
import type { FileAnswer, Route, StreamedFile } from '#server/api/http/route.ts';
import { sameOriginCheck } from '#server/api/http/same-origin.ts';
import { serveWebPage } from '#server/api/http/web-page.ts';
import type { Needs } from '#server/platform/services.ts';

type AppNeeds = Needs<'settings' | 'db' | 'disk' | 'clock' | 'log'> & { authenticate: Authenticate };

/** The one way in which a route is added, so none can be without its permission and scope. */
function addRoute(app: FastifyInstance, services: AppNeeds, route: Route) {
  const { call } = route;
  const callers = new WeakMap<FastifyRequest, Caller | null>();
  app.route({
    method: call.method,
    url: `/v1${call.path}`,
    schema: schemaOf(call),
    // Before the body is read, so that a stranger costs nothing and learns nothing from its checks.
    async onRequest(request, reply) {
      reply.header('cache-control', 'no-store');
      refuseUnstorable(request.params);
      const caller = await authorize(services, call, request);
      callers.set(request, caller);
      // Signing in and out must go on, so that someone can see the cause.
      if (caller && isWrite(call) && call.scope !== 'self') services.disk.requireRoom();
    },
    async handler(request, reply) {
      const { params, query } = request;
      refuseUnstorable([query, request.body]);
      const body = call.body === 'file' ? request.raw : request.body;
      const caller = callers.get(request);
      if (caller) requireHotelInInput(caller, request);

      const answer = await route.handle({
        params,
        query,
        body,
        ...(caller
          ? await viewOf(services.db, call, caller, request)
          : { caller, db: services.db, tags: [], untagged: null }),
        audit: caller && createAudit(services, actorOf(caller, request.ip)),
        request,
        reply,
      });

      if (reply.sent) return reply;
      if (call.answer === 'file') return sendFile(reply, answer as FileAnswer | StreamedFile);
      if (answer instanceof Buffer) return reply.type('application/json; charset=utf-8').send(answer);
      return { success: true, ...(answer as object) };
    },
  });
}

/** Logs the route's pattern and never the address, whose query can hold a sign-on code. */
function logCalls(app: FastifyInstance) {
  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { method, ip, routeOptions } = request;
    const level = method === 'GET' && status < 400 ? 'debug' : 'info';
    request.log[level]({ method, route: routeOptions.url, status, ms: Math.round(elapsedTime), ip }, 'Call');
    done();
  });
}

export async function buildApp(
  services: AppNeeds,
  routes: Route[],
  webRoot: string,
): Promise<FastifyInstance> {
  const { settings } = services;
  const log: FastifyBaseLogger = services.log;
  const app = fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: LARGEST_JSON_BYTES,
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    frameworkErrors: answerError,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializeAnswers);
  app.setErrorHandler(answerError);
  acceptJson(app);
  logCalls(app);

  const checkOrigin = sameOriginCheck(settings);
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers(SECURITY_HEADERS);
    checkOrigin(request);
    done();
  });
  await app.register(fastifyCookie, { parseOptions: { secure: settings.publicUrl?.startsWith('https:') } });
  await describeRoutes(app);

  const takesFile = ({ call }: Route) => call.body === 'file';
  for (const route of routes) if (!takesFile(route)) addRoute(app, services, route);
  await app.register((uploads, _options, done) => {
    acceptFiles(uploads);
    for (const route of routes.filter(takesFile)) addRoute(uploads, services, route);
    done();
  });

  await serveWebPage(app, webRoot);
  return app;
}
