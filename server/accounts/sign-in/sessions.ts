import type { FastifyReply } from 'fastify';
import { issueToken, SESSION_LIFE_DAYS } from '#server/accounts/tokens/tokens.ts';
import { readUser } from '#server/accounts/users/queries.ts';
import { setSessionCookie } from '#server/api/access/session-cookie.ts';
import { createAudit, visitor } from '#server/api/audit/audit.ts';
import type { Needs } from '#server/platform/services.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';

/** In each list the first match wins, since a user agent also names those that it descends from. */
const PROGRAMS = {
  'Hotel Posture': /Electron/,
  Edge: /Edg/,
  Firefox: /Firefox/,
  Chrome: /Chrom/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Windows: /Windows/,
  Android: /Android/,
  iOS: /iPhone|iPad/,
  macOS: /Mac OS/,
  Linux: /Linux/,
};

const firstMatch = (patterns: Record<string, RegExp>, text: string) =>
  Object.entries(patterns).find(([, pattern]) => pattern.test(text))?.[0];

function deviceName(userAgent = '') {
  const known = [firstMatch(PROGRAMS, userAgent), firstMatch(SYSTEMS, userAgent)].filter(Boolean);
  return known.join(' · ') || userAgent.slice(0, 60) || 'HTTP';
}

export async function issueSession(services: Needs<'db' | 'clock'>, userId: number, name: string) {
  const { token } = await issueToken(services, {
    userId,
    kind: 'session',
    name,
    lifeInDays: SESSION_LIFE_DAYS,
  });
  return token;
}

/** Hands a session over in the way that was asked for. With a cookie, the page never sees the token. */
export function handOverSession(reply: FastifyReply, token: string, asCookie = false): { token?: string } {
  if (!asCookie) return { token };
  setSessionCookie(reply, token, (SESSION_LIFE_DAYS * DAY_MS) / 1000);
  return {};
}

/** The last step of every way to sign in. It gives the call's answer. */
export async function openSession(
  services: Needs<'db' | 'clock'>,
  reply: FastifyReply,
  { userId, cookie }: { userId: number; cookie?: boolean },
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
    return issueSession({ ...services, db: trx }, userId, device);
  });
  return handOverSession(reply, token, cookie);
}
