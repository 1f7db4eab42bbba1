import type { FastifyReply, FastifyRequest } from 'fastify';

/** Browsers share cookies between a host's ports, so two servers on one computer need different names. */
const cookieName = ({ port }: FastifyRequest) => (port ? `posture_session_${port}` : 'posture_session');

const SCOPE = { path: '/v1', httpOnly: true, sameSite: 'strict' } as const;

export function readSessionCookie(request: FastifyRequest): string | undefined {
  return request.cookies[cookieName(request)];
}

export function setSessionCookie(reply: FastifyReply, token: string, lifeInSeconds: number): void {
  const { request } = reply;
  const isHttps = request.protocol === 'https' || request.headers.origin?.startsWith('https:');
  reply.setCookie(cookieName(request), token, {
    ...SCOPE,
    maxAge: lifeInSeconds,
    ...(isHttps && { secure: true }),
  });
}

export function clearSessionCookie(reply: FastifyReply): void {
  reply.clearCookie(cookieName(reply.request), SCOPE);
}
