import type { FastifyRequest } from 'fastify';
import { countUse, type RateLimit } from '#server/accounts/rate-limits/limits.ts';
import { createAudit, visitor } from '#server/api/audit/audit.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';

/** Anyone can be refused, and the audit log is never pruned. */
const ENTRIES_PER_CLIENT: RateLimit = { name: 'sign-on-refusals-from', allowed: 200, minutes: 10 };

/** `who` is what the provider called them, if it got that far. `reason` is a problem's code. */
export async function recordRefusal(
  services: Needs<'db' | 'clock'>,
  { ip, routeOptions }: FastifyRequest,
  { who = '', reason }: { who?: string; reason: string },
): Promise<void> {
  if ((await countUse(services, ENTRIES_PER_CLIENT, ip)) > 0) return;
  await createAudit(services, visitor(who, ip)).recordAlone({
    kind: 'sign-in',
    action: 'sign-in-refused',
    hotels: [],
    after: { by: routeOptions.url, reason },
  });
}

export async function recordingRefusal<Result>(
  services: Needs<'db' | 'clock'>,
  request: FastifyRequest,
  attempt: () => Promise<Result>,
): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof Refusal) await recordRefusal(services, request, { reason: error.problem.code });
    throw error;
  }
}
