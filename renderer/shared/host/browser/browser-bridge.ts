import type { Bridge, HostEvent, HostState, Outcome } from '#contract/bridge.ts';
import { sendCode, signInToDemo, signOut, verifyCode } from '#contract/calls/sign-in.ts';
import { getMe } from '#contract/calls/users.ts';
import { isExternalLink, isOpenToPages } from '#contract/transport.ts';
import { download } from './download.ts';
import { hostProblem, post, send } from './send.ts';

export function createBrowserBridge(): Bridge {
  const listeners = new Set<(event: HostEvent) => void>();
  let state: HostState = {
    host: 'browser',
    mode: 'team',
    server: { status: 'ready' },
    serverAddress: location.origin,
    signedIn: false,
    canSealToken: true,
    signOnProblem: null,
    reportFolder: null,
  };

  function update(change: Partial<HostState>) {
    state = { ...state, ...change };
    for (const listener of listeners) listener({ type: 'state', state });
  }

  function noteSignIn(outcome: Outcome) {
    if (outcome.ok) update({ signedIn: true, signOnProblem: null });
    return outcome;
  }

  // A page cannot see its HttpOnly cookie, so only the server can tell whether there is one.
  const loaded = send({ method: 'GET', path: getMe.path }).then(({ status }) => {
    state = { ...state, signedIn: status !== 401 };
  });
  const refuse = async (): Promise<Outcome> => ({ ok: false, problem: hostProblem('call_not_allowed') });

  return {
    async request(request) {
      if (!isOpenToPages(request.path)) return { status: null, problem: hostProblem('call_not_allowed') };
      const answer = await send(request);
      if (answer.status === 401 && request.path === getMe.path) update({ signedIn: false });
      return answer;
    },
    state: () => loaded.then(() => state),
    chooseWayToRun: refuse,
    createFirstAdmin: refuse,
    sendCode: (email, language) => post(sendCode, { email, language }),
    verifyCode: (email, code) => post(verifyCode, { email, code, cookie: true }).then(noteSignIn),
    signInToDemo: (role) => post(signInToDemo, { role, cookie: true }).then(noteSignIn),
    beginSingleSignOn: refuse,
    async signOut() {
      const { status } = await send({ method: 'POST', path: signOut.path });
      // Only the server can remove the cookie: without its answer the user is still signed in.
      if (status !== 200 && status !== 401) return { ok: false, problem: hostProblem('sign_out_failed') };
      update({ signedIn: false });
      return { ok: true };
    },
    async openExternal(url) {
      if (!isExternalLink(url)) return { ok: false, problem: hostProblem('link_not_allowed') };
      window.open(url, '_blank', 'noopener,noreferrer');
      return { ok: true };
    },
    async saveFile(name, bytes) {
      download(name, bytes);
      return { status: 'downloaded' };
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    desktop: null,
  };
}
