import type { FastifyRequest } from 'fastify';
import type { AnswerOf, Call } from '#contract/call.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Incoming, Route } from '#server/api/http/route.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { differences } from './differences.ts';
import { record, type Author } from './trail.ts';

function subjectOf(values: object | null): string {
  const { name, title, email } = (values ?? {}) as Record<string, unknown>;
  return [name, title, email].find((label) => typeof label === 'string') ?? '';
}

const absentIfUnknown = (error: unknown) => {
  if (error instanceof Refusal && error.status === 404) return undefined;
  throw error;
};

const authorOf = (caller: Caller, request: FastifyRequest): Author => ({
  actor: caller.email,
  via: caller.token.kind,
  ip: request.ip,
});

/** The route, writing an entry after each call that it accepts and before that call is answered. */
export function audited(services: Needs<'db' | 'clock'>, route: Route): Route {
  const { audit: rule } = route;
  if (!rule) return route;

  return {
    ...route,
    async handle(given) {
      const incoming = given as Incoming<Call>;
      if ((given.query as { dry_run?: boolean }).dry_run) return route.handle(given);

      const readState = async () => (await rule.state?.(incoming).catch(absentIfUnknown)) ?? null;
      const before = await readState();
      const answer = await route.handle(given);
      const after = rule.result ? await rule.result(answer as AnswerOf<Call>, incoming) : await readState();

      await record(services, authorOf(incoming.caller, incoming.request), {
        kind: rule.kind ?? 'change',
        action: rule.action,
        subject: rule.subject ?? (subjectOf(after) || subjectOf(before)),
        ...differences(before, after, given.body),
      });
      return answer;
    },
  };
}
