import type { FastifyReply } from 'fastify';
import type { HandOff } from '#contract/calls/single-sign-on.ts';
import type { Language } from '#contract/fields.ts';
import type { Needs } from '#server/platform/services.ts';
import type { Checks } from './provider.ts';

/** A sign-on between its start and the provider's answer. */
export interface Flow {
  checks: Checks;
  /** Null when it signs in the browser itself. */
  handOff: HandOff | null;
  /** Whether it runs in a tab of its own, for a locked page in another. */
  isAside: boolean;
  language: Language;
  expiresAt: number;
}

const COOKIE = 'posture_sign_on';
/** Lax, as the browser comes back from the provider's site. */
const SCOPE = { path: '/sso', httpOnly: true, sameSite: 'lax' } as const;

/** The browser carries the flow, sealed. That ties it to this browser, and lets any instance of the server finish it. */
export function keepFlow({ vault }: Needs<'vault'>, reply: FastifyReply, flow: Flow, secure: boolean): void {
  reply.setCookie(COOKIE, vault.seal(JSON.stringify(flow), COOKIE), { ...SCOPE, secure });
}

export function takeFlow({ vault }: Needs<'vault'>, reply: FastifyReply): Flow | null {
  const opened = vault.open(reply.request.cookies[COOKIE] ?? '', COOKIE);
  reply.clearCookie(COOKIE, SCOPE);
  return opened === null ? null : (JSON.parse(opened) as Flow);
}
