import type { HostCalls, Outcome } from '#contract/bridge.ts';
import { sendCode, signInToDemo, signOut, verifyCode } from '#contract/calls/sign-in.ts';
import { failed } from '../problems.ts';
import type { Connection } from '../connection/connection.ts';
import { identifyServer } from '../connection/identify-server.ts';
import { call, type OwnCall } from '../connection/v1-client.ts';

type SignInCalls = Pick<HostCalls, 'sendCode' | 'verifyCode' | 'signInToDemo' | 'signOut'>;

/** The `/sign` calls. Their answers hold the token, so the page learns only whether they worked. */
export function signInCalls(connection: Connection): SignInCalls {
  async function obtainToken(signIn: OwnCall<{ token?: string }>, body: object): Promise<Outcome> {
    const { target } = connection;
    if (!target) return failed('local_server_down');
    const answer = await call({ address: target.address }, signIn, body);
    if (!answer.ok) return answer;
    if (!answer.token) return failed('sign_in_without_token');
    await connection.setToken(target.name, answer.token);
    return { ok: true };
  }

  return {
    async sendCode(email, language) {
      const address = connection.target?.address;
      if (!address) return failed('local_server_down');
      const server = await identifyServer(address);
      if (!server.ok) return server;
      return call({ address }, sendCode, server.plain ? { email } : { email, language });
    },
    verifyCode: (email, code) => obtainToken(verifyCode, { email, code }),
    signInToDemo: (role) => obtainToken(signInToDemo, { role }),
    async signOut() {
      const signedOutOf = await connection.signOut();
      if (!signedOutOf?.token) return { ok: true };
      // The token is forgotten either way. A plain server cannot revoke it, and one out of reach lets it expire.
      const server = await identifyServer(signedOutOf.address);
      if (server.ok && !server.plain) await call(signedOutOf, signOut);
      return { ok: true };
    },
  };
}
