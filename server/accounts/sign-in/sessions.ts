import type { FastifyReply } from 'fastify';
import { browserIn, systemIn } from '#server/accounts/devices/identify.ts';
import type { WayIn } from '#server/accounts/tokens/tables.ts';
import { issueToken } from '#server/accounts/tokens/tokens.ts';
import { readUser } from '#server/accounts/users/queries.ts';
import { setSessionCookie } from '#server/api/access/session-cookie.ts';
import { createAudit, visitor } from '#server/api/audit/audit.ts';
import type { Needs } from '#server/platform/services.ts';
import { USUAL_SESSION_HOURS } from '#server/platform/settings/environment.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';

function deviceName(userAgent = '') {
  const program = /Electron/.test(userAgent) ? 'Hotel Posture' : browserIn(userAgent);
  const known = [program, systemIn(userAgent)].filter(Boolean);
  return known.join(' · ') || userAgent.slice(0, 60) || 'HTTP';
}

type SessionNeeds = Needs<'db' | 'clock' | 'settings'>;

export const sessionHoursOf = ({ signIn }: Settings) => signIn.sessionHours ?? USUAL_SESSION_HOURS;

export async function issueSession(services: SessionNeeds, userId: number, name: string, signedInBy: WayIn) {
  const { token } = await issueToken(services, {
    userId,
    kind: 'session',
    name,
    lifeInDays: sessionHoursOf(services.settings) / 24,
    signedInBy,
  });
  return token;
}

/** Hands a session over in the way that was asked for. With a cookie, the page never sees the token. */
export function handOverSession(
  reply: FastifyReply,
  token: string,
  asCookie = false,
  hours = USUAL_SESSION_HOURS,
): { token?: string } {
  if (!asCookie) return { token };
  setSessionCookie(reply, token, (hours * HOUR_MS) / 1000);
  return {};
}

/** The last step of every way to sign in. It gives the call's answer. */
export async function openSession(
  services: SessionNeeds,
  reply: FastifyReply,
  { userId, by, cookie }: { userId: number; by: WayIn; cookie?: boolean },
) {
  const { headers, ip, routeOptions } = reply.request;
  const device = deviceName(headers['user-agent']);
  const token = await services.db.transaction().execute(async (trx) => {
    const { email } = await readUser(trx, userId);
    const audit = createAudit(services, { ...visitor(email, ip), userId });
    await audit.record(trx, {
      kind: 'sign-in',
      action: 'signed-in',
      hotels: [],
      after: { device, by: routeOptions.url },
    });
    return issueSession({ ...services, db: trx }, userId, device, by);
  });
  return handOverSession(reply, token, cookie, sessionHoursOf(services.settings));
}
