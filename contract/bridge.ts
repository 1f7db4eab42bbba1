import type { Method } from './call.ts';
import type { Language } from './fields.ts';
import type { FirstAdmin, StartProgress } from './local-server.ts';
import type { Problem } from './problem.ts';
import type { Role } from './roles.ts';

export interface ApiRequest {
  method: Method;
  /** Below `/v1`, with its query. */
  path: string;
  /** Sent as JSON, or as `application/octet-stream` when it is bytes. */
  body?: unknown;
}

/** Whatever the server answered (parsed when JSON, else bytes), or why there was no answer. */
export type ApiAnswer = { status: number; body: unknown } | { status: null; problem: Problem };

/** Errors lose their fields between processes, so a host reports failure as a value. */
export type Outcome<Result = unknown> = ({ ok: true } & Result) | { ok: false; problem: Problem };

export type WayToRun = { mode: 'team'; address: string } | { mode: 'local' | 'demo' };
export type Mode = WayToRun['mode'];

export type ServerState =
  | { status: 'unchosen' }
  | { status: 'starting'; progress: StartProgress | null }
  | { status: 'failed'; problem: Problem }
  | { status: 'needs-admin' }
  /** `address` is without the `/v1`. On this computer its port changes at every start. */
  | { status: 'ready'; address: string }
  /** The server on this computer stopped. It is being restarted, unless `problem` says why that failed. */
  | { status: 'lost'; problem: Problem | null };

export type BackupStep = 'backing-up' | 'checking' | 'restoring';

/** The desktop app's version, the server's minimum above it, and where to download a newer one. */
export interface OutdatedApp {
  version: string;
  minimum: string;
  url: string;
}

export interface HostState {
  host: 'desktop' | 'browser';
  /** Null until a way to run is chosen. A browser on a plain `serve` is on a team's server. */
  mode: Mode | null;
  server: ServerState;
  /** A team server's address. Null for a local server, whose identity does not depend on its port. */
  serverAddress: string | null;
  /** Whether the computer's administrator has fixed the server, so that the user cannot change it. */
  isServerLocked: boolean;
  /** Null unless the server has said that this desktop app is too old for it. */
  outdatedApp: OutdatedApp | null;
  /** What the menu's Back up or Restore is busy with. */
  backupStep: BackupStep | null;
  /** Whether the host holds credentials. They may be invalid: a 401 from `GET /users/me` discards them. */
  signedIn: boolean;
  /** False on a desktop with no keyring, where the token is kept in memory and quitting signs out. */
  canSealToken: boolean;
  /** Why the last single sign-on, which ends outside the page, did not sign the user in. */
  signOnProblem: Problem | null;
  /** Where the save dialog opens. Null in a browser. */
  reportFolder: string | null;
}

/** An alert in the user's language, with the screen that it leads to. */
export interface AlertMessage {
  title: string;
  body: string;
  path: string;
}

export type HostEvent =
  /** Any change of state, such as signing in, or the server being lost or back. */
  | { type: 'state'; state: HostState }
  | { type: 'navigate'; path: string }
  /** How much of a `saveDownload` has arrived. The first, with no bytes, says that it has been asked for. */
  | { type: 'download'; id: string; bytes: number }
  /** The system could not show this alert as a notification. */
  | { type: 'alert'; message: AlertMessage }
  /** The server on this computer has no mail server, so the app shows the code. */
  | { type: 'sign-in-code'; code: string };

export type SavedFile =
  /** `handle` stands for the file in `desktop.openFile` and `desktop.showFile`. */
  | { status: 'saved'; name: string; handle: string }
  | { status: 'downloaded' }
  | { status: 'cancelled' }
  | { status: 'failed'; problem: Problem };

export interface Appearance {
  language: Language;
  theme: 'auto' | 'light' | 'dark';
}

export interface HostCalls {
  /** Makes a v1 call as the signed-in user. The host adds the credentials, and refuses `/sign/*`. */
  request(request: ApiRequest): Promise<ApiAnswer>;
  state(): Promise<HostState>;

  /** Resolves once the server answers. Meanwhile the state reports progress. */
  chooseWayToRun(way: WayToRun): Promise<Outcome>;
  createFirstAdmin(admin: FirstAdmin): Promise<Outcome>;

  sendCode(email: string, language: Language): Promise<Outcome<{ sent: boolean }>>;
  verifyCode(email: string, code: string): Promise<Outcome>;
  signInToDemo(role: Role): Promise<Outcome>;
  /** Sends the user to their identity provider. The state tells how it ended. */
  beginSingleSignOn(language: Language): Promise<Outcome>;
  signOut(): Promise<Outcome>;

  /** Opens an `https:` or `mailto:` address outside the app, and refuses any other. */
  openExternal(url: string): Promise<Outcome>;
  /** The desktop app asks where to save it; a browser downloads it. */
  saveFile(name: string, bytes: Uint8Array): Promise<SavedFile>;
  /**
   * The same for the file that a call answers, as it arrives. It is saved whole or not at all, and on the desktop
   * never reaches the page. The page makes up the `id`, by which it follows and cancels it.
   */
  saveDownload(id: string, name: string, request: ApiRequest): Promise<SavedFile>;
  cancelDownload(id: string): Promise<void>;
}

export interface DesktopCalls {
  openFile(handle: string): Promise<Outcome>;
  showFile(handle: string): Promise<Outcome>;
  chooseReportFolder(): Promise<void>;
  /** Asks for a folder. Returns a handle for `saveInFolder` and `showFile`, or null when that is cancelled. */
  chooseFolder(): Promise<string | null>;
  /** Adds a PDF to that folder, numbered if its name is taken. */
  saveInFolder(handle: string, name: string, bytes: Uint8Array): Promise<Outcome>;
  /** The page as it would be printed. */
  printToPdf(): Promise<Uint8Array>;
  /** Saves the key of this computer's server, which restoring a backup elsewhere needs. */
  exportSecretKey(): Promise<SavedFile>;
  /** Tries the chosen server again after it failed to start. */
  restartServer(): Promise<Outcome>;
  /** Goes back to the first screen. No data is deleted. */
  leaveServer(): Promise<void>;
  /** Makes the native menu, dialogs and window frame match the page. */
  setAppearance(appearance: Appearance): Promise<void>;
  /** Whether the app goes on without its window, and starts by itself, on this device. */
  background(): Promise<{ staysInTray: boolean; startsAtLogin: boolean }>;
  setStayInTray(isOn: boolean): Promise<Outcome>;
  setStartAtLogin(isOn: boolean): Promise<Outcome>;
}

/** All that the renderer can ask of its host: the desktop app through the preload, or a browser. */
export interface Bridge extends HostCalls {
  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: HostEvent) => void): () => void;
  /** Null in a browser. */
  desktop: DesktopCalls | null;
}
