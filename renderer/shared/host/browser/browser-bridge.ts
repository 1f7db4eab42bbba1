import type { Bridge, HostEvent, HostState, Outcome } from '#contract/bridge.ts';
import { sendCode, signInToDemo, signOut, verifyCode } from '#contract/calls/sign-in.ts';
import { beginSingleSignOn, SIGN_ON_PROBLEM_PARAMETER } from '#contract/calls/single-sign-on.ts';
import { getMe } from '#contract/calls/users.ts';
import { isExternalLink, isOpenToPages } from '#contract/transport.ts';
import { download } from './download.ts';
import { connectToLauncher } from './launcher.ts';
import { saveDownload } from './save-download.ts';
import { failed, hostProblem, post, send } from './send.ts';

/** Anyone can write such an address, so it gives only a code: the words are always our own. */
function signOnProblemInAddress() {
  const code = new URLSearchParams(location.search).get(SIGN_ON_PROBLEM_PARAMETER);
  return code && /^sso_[a-z_]+$/.test(code) ? { code, message: '' } : null;
}

/** A page cannot see its HttpOnly cookie. Only the server can tell that there is none. */
const maybeSignedIn = async () => (await send({ method: 'GET', path: getMe.path })).status !== 401;

export function createBrowserBridge(): Bridge {
  const listeners = new Set<(event: HostEvent) => void>();
  const downloads = new Map<string, AbortController>();
  let hasLoaded = false;
  let state: HostState = {
    host: 'browser',
    mode: 'team',
    server: { status: 'ready', address: location.origin },
    serverAddress: location.origin,
    isServerLocked: false,
    outdatedApp: null,
    backupStep: null,
    signedIn: false,
    canSealToken: true,
    signOnProblem: signOnProblemInAddress(),
    reportFolder: null,
  };

  function emit(event: HostEvent) {
    for (const listener of listeners) listener(event);
  }

  function update(change: Partial<HostState>) {
    state = { ...state, ...change };
    if (hasLoaded) emit({ type: 'state', state });
  }

  function noteSignIn(outcome: Outcome) {
    if (outcome.ok) update({ signedIn: true, signOnProblem: null });
    return outcome;
  }

  const launcher = connectToLauncher(update);
  const loaded = (async () => {
    const [signedIn] = await Promise.all([maybeSignedIn(), launcher.loadState()]);
    update({ signedIn });
    hasLoaded = true;
  })();

  return {
    async request(request) {
      if (!isOpenToPages(request.path)) return { status: null, problem: hostProblem('call_not_allowed') };
      const answer = await send(request);
      if (answer.status === 401 && request.path === getMe.path) update({ signedIn: false });
      // Another tab may have signed in.
      if (answer.status === 200 && request.path === getMe.path && !state.signedIn) update({ signedIn: true });
      return answer;
    },
    state: () => loaded.then(() => state),
    chooseWayToRun: (way) => launcher.chooseWayToRun(way),
    createFirstAdmin: (admin) => launcher.createFirstAdmin(admin),
    sendCode: (email, language) => post(sendCode, { email, language }),
    verifyCode: (email, code) => post(verifyCode, { email, code, cookie: true }).then(noteSignIn),
    signInToDemo: (role) => post(signInToDemo, { role, cookie: true }).then(noteSignIn),
    async beginSingleSignOn(language) {
      const begun = await post(beginSingleSignOn, { language });
      if (begun.ok) location.assign(begun.url);
      return begun;
    },
    async signOut() {
      const { status } = await send({ method: 'POST', path: signOut.path });
      // Only the server can remove the cookie: without its answer the user is still signed in.
      if (status !== 200 && status !== 401) return failed('sign_out_failed');
      update({ signedIn: false });
      return { ok: true };
    },
    async openExternal(url) {
      if (!isExternalLink(url)) return failed('link_not_allowed');
      window.open(url, '_blank', 'noopener,noreferrer');
      return { ok: true };
    },
    async saveFile(name, bytes) {
      download(name, new Blob([new Uint8Array(bytes)]));
      return { status: 'downloaded' };
    },
    async saveDownload(id, name, request) {
      if (!isOpenToPages(request.path)) return { status: 'failed', problem: hostProblem('call_not_allowed') };
      const controller = new AbortController();
      downloads.set(id, controller);
      const file = await saveDownload(name, request, {
        cancelled: controller.signal,
        onProgress: (bytes) => emit({ type: 'download', id, bytes }),
      });
      downloads.delete(id);
      return file;
    },
    cancelDownload: async (id) => downloads.get(id)?.abort(),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    desktop: null,
  };
}
