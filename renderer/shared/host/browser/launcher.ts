import type { HostCalls, HostState, Outcome } from '#contract/bridge.ts';
import {
  createAdminOnLauncher,
  getLauncherState,
  KEY_PARAMETER,
  LAUNCHER_PATH,
  startOnLauncher,
} from '#contract/launcher.ts';
import { isSecure, parseServerAddress } from '#contract/transport.ts';
import { failed, post } from './send.ts';

const STORAGE_KEY = 'launcher-key';
const PROGRESS_EVERY_MS = 300;

const keyInAddress = () => new URLSearchParams(location.hash.slice(1)).get(KEY_PARAMETER);

/** Moves the key from the address to the tab's storage, where it survives a reload and stays out of the history. */
function takeKey(): string | null {
  const key = keyInAddress();
  if (key) {
    sessionStorage.setItem(STORAGE_KEY, key);
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem(STORAGE_KEY);
}

/** A team's server serves this same page, so a browser simply goes there. */
function goToTeamServer(typed: string): Outcome {
  const url = parseServerAddress(typed);
  if (!url) return failed('server_address_invalid');
  if (!isSecure(url)) return failed('server_address_insecure');
  location.assign(url);
  return { ok: true };
}

interface Launcher extends Pick<HostCalls, 'chooseWayToRun' | 'createFirstAdmin'> {
  loadState(): Promise<void>;
}

/** The first screen's calls in a browser. They work only in a tab that was opened by the launcher's link. */
export function connectToLauncher(update: (change: Partial<HostState>) => void): Launcher {
  const key = takeKey();
  // Pasting a new link into a tab that is on the first screen loads nothing by itself.
  addEventListener('hashchange', () => keyInAddress() && location.reload());

  async function ask(
    call: Omit<typeof getLauncherState, 'body'>,
    fields = {},
    alsoChanged = {},
  ): Promise<Outcome> {
    const outcome = await post(call, { key, ...fields }, LAUNCHER_PATH);
    if (!outcome.ok) return outcome;
    const { mode, server } = outcome;
    update({ mode, server, serverAddress: null, ...alsoChanged });
    if (server.status === 'starting') setTimeout(() => void followProgress(), PROGRESS_EVERY_MS);
    if (server.status === 'ready') sessionStorage.removeItem(STORAGE_KEY);
    return { ok: true };
  }

  async function followProgress() {
    const outcome = await ask(getLauncherState);
    if (outcome.ok) return;
    // Preparing a database keeps the launcher too busy to answer for a while.
    if (outcome.problem.code === 'server_timeout') return followProgress();
    update({ server: { status: 'failed', problem: outcome.problem } });
  }

  return {
    async loadState() {
      if (key) await ask(getLauncherState);
    },
    chooseWayToRun: async (way) =>
      way.mode === 'team' ? goToTeamServer(way.address) : ask(startOnLauncher, way),
    createFirstAdmin: (admin) => ask(createAdminOnLauncher, { admin }, { signedIn: true }),
  };
}
