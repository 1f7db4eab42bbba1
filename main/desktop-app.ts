import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { app, nativeTheme, session } from 'electron';
import type { Appearance, Outcome, WayToRun } from '#contract/bridge.ts';
import type { EventChannel } from '#contract/channels.ts';
import { backupActions } from './backups/backups.ts';
import { showAlerts } from './alerts/show-alerts.ts';
import { fileCalls, reportFolder } from './ipc/file-calls.ts';
import { handleChannels } from './ipc/handle.ts';
import { readPolicy } from './policy.ts';
import { Preferences } from './preferences.ts';
import { failed } from './problems.ts';
import { findKeyring } from './secrets/keyring.ts';
import { TokenStore } from './secrets/token-store.ts';
import { Connection } from './connection/connection.ts';
import { checkTeamServer } from './connection/identify-server.ts';
import { watchingMinimum } from './connection/minimum-version.ts';
import { forkServerAhead } from './connection/server-process.ts';
import { findSignOnLink } from './sign-in/deep-link.ts';
import { signInCalls } from './sign-in/sign-in-calls.ts';
import { SingleSignOn } from './sign-in/single-sign-on.ts';
import { StateStore } from './state-store.ts';
import { setLanguage } from './translate.ts';
import { runInBackground } from './tray/background.ts';
import { asksToHide, startsHidden } from './tray/login-item.ts';
import { startUpdates } from './updates/updates.ts';
import { serveRenderer } from './window/app-scheme.ts';
import { openExternalLink } from './window/external-links.ts';
import { guardSession } from './window/guards.ts';
import { bringToFront, createMainWindow } from './window/main-window.ts';
import { addContextMenu, installMenu, updateMenu } from './window/menu.ts';
import { HOME_PAGE } from './window/page-address.ts';
import { warnIfUnsandboxed } from './window/sandbox-warning.ts';

const EVENTS: EventChannel = 'host-event';
const DEMO_FLAG = '--demo';

export interface DesktopApp {
  /** Acts on the command line of a later start, or on a link that the system hands over. */
  activate(args: string[]): Promise<void>;
  shutDown(): Promise<void>;
}

/** Puts the parts together and opens the window. */
export async function openDesktopApp(firstArgs: string[]): Promise<DesktopApp> {
  guardSession(session.defaultSession);
  serveRenderer();

  const preferences = new Preferences();
  setLanguage(preferences.get('appearance')?.language ?? 'en');
  const policy = await readPolicy();
  const isServerLocked = policy?.isLocked ?? false;
  const asksForDemo = (args: string[]) => args.includes(DEMO_FLAG) && !isServerLocked;
  const usual = (isServerLocked ? null : preferences.get('wayToRun')) ?? policy?.way;
  // The flag holds for one run, so a look at the demo does not replace the usual choice.
  const way: WayToRun | undefined = asksForDemo(firstArgs) ? { mode: 'demo' } : usual;

  // The server, the keyring and the window each take a while, and none needs another yet.
  if (way && way.mode !== 'team') forkServerAhead();
  const findingKeyring = findKeyring();
  const startedHidden = startsHidden(firstArgs);
  const window = createMainWindow(preferences, { staysHidden: startedHidden });
  const keyring = await findingKeyring;
  const tokens = new TokenStore(path.join(app.getPath('userData'), 'tokens.sealed'), keyring);
  await tokens.load();

  // Load early, in parallel with the setup below. Await nothing until the handlers and the state are in place.
  void window.loadURL(HOME_PAGE).catch((error: unknown) => process.emitWarning(String(error)));
  const known = { canSealToken: keyring !== null, reportFolder: reportFolder(preferences), isServerLocked };
  const state = new StateStore(known, (event) => {
    if (window.isDestroyed()) return;
    window.webContents.send(EVENTS, event);
    if (event.type === 'state') updateMenu(event.state);
  });
  const connection = new Connection(state, tokens, keyring);
  const signIn = signInCalls(connection);
  const singleSignOn = new SingleSignOn(connection, state, window);
  const backups = backupActions({ window, preferences, state, connection, keyring });
  const background = runInBackground({ window, preferences, state, connection, startedHidden });
  const updates = startUpdates({
    window,
    feedAddress: policy?.updateFeed,
    stopServer: () => connection.shutDown(),
  });

  async function chooseWayToRun(chosen: WayToRun): Promise<Outcome> {
    if (isServerLocked) return failed('server_locked');
    let way = chosen;
    if (chosen.mode === 'team') {
      const server = await checkTeamServer(chosen.address);
      if (!server.ok) return server;
      way = { mode: 'team', address: server.address };
    }
    preferences.set({ wayToRun: way });
    return connection.open(way);
  }

  async function leaveServer() {
    if (isServerLocked) return;
    preferences.set({ wayToRun: null });
    const signedOut = signIn.signOut();
    // A server on this computer must revoke the token before it stops. A team's may be out of reach.
    if (state.current.mode !== 'team') await signedOut;
    await connection.close();
  }

  function applyAppearance({ language, theme }: Appearance) {
    setLanguage(language);
    nativeTheme.themeSource = theme === 'auto' ? 'system' : theme;
    installMenu(window, {
      ...backups,
      ...updates,
      leaveServer,
      navigate: (path) => state.emit({ type: 'navigate', path }),
    });
    updateMenu(state.current);
    background.refresh();
  }

  async function followLink(args: string[]) {
    const link = findSignOnLink(args);
    if (link) await singleSignOn.finish(link);
  }

  handleChannels(window, {
    ...signIn,
    ...fileCalls({ window, preferences, state, connection }),
    ...background.calls,
    state: async () => state.current,
    request: watchingMinimum(app.getVersion(), state, (request) => connection.proxy(request)),
    chooseWayToRun,
    leaveServer,
    restartServer: () => connection.restart(),
    createFirstAdmin: (admin) => connection.createFirstAdmin(admin),
    beginSingleSignOn: (language) => singleSignOn.begin(language),
    openExternal: openExternalLink,
    async setAppearance(appearance) {
      // The page sends it at every start, usually unchanged.
      if (isDeepStrictEqual(appearance, preferences.get('appearance'))) return;
      preferences.set({ appearance });
      applyAppearance(appearance);
    },
  });
  applyAppearance(preferences.get('appearance') ?? { language: 'en', theme: 'auto' });
  addContextMenu(window);
  showAlerts(window, state, connection);
  warnIfUnsandboxed(window);
  // Windows ends a session with no `will-quit`, and may kill us once this returns, so the server is told first.
  window.on('session-end', () => {
    void connection.shutDown();
    app.quit();
  });

  if (way) void connection.open(way);
  background.start();
  await followLink(firstArgs);

  return {
    async activate(args) {
      if (window.isDestroyed()) return;
      if (!asksToHide(args)) bringToFront(window);
      if (asksForDemo(args) && state.current.mode !== 'demo') await connection.open({ mode: 'demo' });
      await followLink(args);
    },
    shutDown: () => connection.shutDown(),
  };
}
