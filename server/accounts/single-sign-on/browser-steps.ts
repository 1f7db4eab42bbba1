// The two addresses that a browser passes through, before and after the provider.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { handOff, SIGN_ON_PROBLEM_PARAMETER, SIGN_ON_START_PATH } from '#contract/calls/single-sign-on.ts';
import { language } from '#contract/fields.ts';
import { FALLBACK_LANGUAGE } from '#resources/translations.ts';
import { recordRefusal } from '#server/accounts/sign-in/refusals.ts';
import { openSession } from '#server/accounts/sign-in/sessions.ts';
import { saveSignInLanguage } from '#server/accounts/users/language.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';
import { keepFlow, takeFlow, type Flow } from './flow-cookie.ts';
import { issueLink } from './hand-off.ts';
import { userFor } from './identities.ts';
import { confirmationPage, failurePage, signedInPage } from './page.ts';
import { authorizationUrl, identify, newChecks, type Identity } from './provider.ts';

const CALLBACK_PATH = '/sso/callback';
const FLOW_LIFE_MS = 10 * MINUTE_MS;

const startQuery = z.object({
  language: language.catch(FALLBACK_LANGUAGE),
  aside: z.stringbool().catch(false),
});

export const originOf = ({ publicUrl }: Settings, { protocol, host }: FastifyRequest) =>
  publicUrl ?? `${protocol}://${host}`;

const sendPage = (reply: FastifyReply, html: string) => reply.type('text/html; charset=utf-8').send(html);

const codeOf = (error: unknown) => (error instanceof Failure ? error.problem.code : 'sso_provider_failed');

/** A browser goes back to its sign-in screen. Whoever came from the desktop app or a locked page is told here, where they are looking. */
function explain(reply: FastifyReply, flow: Flow | null, error: unknown) {
  const isKnown = error instanceof Failure;
  if (!isKnown) reply.log.error({ err: error }, 'Single sign-on failed');
  const code = codeOf(error);
  if (flow && !flow.handOff && !flow.isAside)
    return reply.redirect(`/sign/in?${SIGN_ON_PROBLEM_PARAMETER}=${code}`);
  return sendPage(reply.status(isKnown ? 403 : 502), failurePage(flow?.language ?? FALLBACK_LANGUAGE, code));
}

export function addBrowserSteps(
  app: FastifyInstance,
  services: Needs<'settings' | 'db' | 'clock' | 'calendar' | 'vault' | 'httpPolicy'>,
): void {
  const { settings, db, clock, httpPolicy } = services;
  const { oidc } = settings;
  if (!oidc) return;

  app.get(SIGN_ON_START_PATH, async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const query = startQuery.parse(request.query);
    const flow: Flow = {
      checks: newChecks(settings.signIn.idleMinutes),
      handOff: handOff.safeParse(request.query).data ?? null,
      isAside: query.aside,
      language: query.language,
      expiresAt: clock.now().getTime() + FLOW_LIFE_MS,
    };
    try {
      const origin = originOf(settings, request);
      const provider = await authorizationUrl(oidc, httpPolicy.fetch, origin + CALLBACK_PATH, flow.checks);
      keepFlow(services, reply, flow, origin.startsWith('https:'));
      return reply.redirect(provider.href);
    } catch (error) {
      return explain(reply, flow, error);
    }
  });

  app.get(CALLBACK_PATH, async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const flow = takeFlow(services, reply);
    let identity: Identity | undefined;
    try {
      if (!flow || flow.expiresAt <= clock.now().getTime()) throw new Failure('sso_expired');
      const answer = new URL(request.url, originOf(settings, request));
      identity = await identify(oidc, httpPolicy.fetch, answer, flow.checks);
      const user = await userFor(services, identity);
      await saveSignInLanguage(db, user.id, flow.language);
      if (flow.handOff) {
        const link = await issueLink(services, user.id, flow.handOff);
        return sendPage(reply, confirmationPage(flow.language, user.email, link));
      }
      await openSession(services, reply, { userId: user.id, by: 'sso', cookie: true });
      return flow.isAside ? sendPage(reply, signedInPage(flow.language)) : reply.redirect('/');
    } catch (error) {
      await recordRefusal(services, request, {
        who: identity?.email ?? identity?.subject,
        reason: codeOf(error),
      });
      return explain(reply, flow, error);
    }
  });
}
