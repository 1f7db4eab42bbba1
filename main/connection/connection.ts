import path from 'node:path';
import { app } from 'electron';
import type { ApiAnswer, ApiRequest, Outcome, WayToRun } from '#contract/bridge.ts';
import { getMe } from '#contract/calls/users.ts';
import { DownloadFailure, type Watching } from '#contract/download.ts';
import type { FirstAdmin } from '#contract/local-server.ts';
import { isOpenToPages } from '#contract/transport.ts';
import { describeProblem, failed } from '../problems.ts';
import type { Keyring } from '../secrets/keyring.ts';
import { loadSecretKey } from '../secrets/secret-key.ts';
import type { TokenStore } from '../secrets/token-store.ts';
import type { StateStore } from '../state-store.ts';
import { LocalServer } from './local-server.ts';
import { download, send, type Target } from './v1-client.ts';

/** A server with its token. `name` is stable, unlike a local server's port. */
export interface NamedTarget extends Target {
  name: string;
}

const nameOf = (way: WayToRun) => (way.mode === 'team' ? way.address : way.mode);

/** The chosen server and the token for it. The page reaches the server only through `proxy` and `download`. */
export class Connection {
  #way: WayToRun | null = null;
  #local: LocalServer | undefined;
  #lastStop: Promise<unknown> = Promise.resolve();
  readonly #state: StateStore;
  readonly #tokens: TokenStore;
  readonly #keyring: Keyring | null;

  constructor(state: StateStore, tokens: TokenStore, keyring: Keyring | null) {
    this.#state = state;
    this.#tokens = tokens;
    this.#keyring = keyring;
  }

  /** Null while no server is ready: another program may have taken its port, and must get no token. */
  get target(): NamedTarget | null {
    const { server } = this.#state.current;
    if (!this.#way || server.status !== 'ready') return null;
    const name = nameOf(this.#way);
    return { name, address: server.address, token: this.#tokens.get(name) };
  }

  async open(way: WayToRun): Promise<Outcome> {
    const stopped = this.#stopLocalServer();
    this.#way = way;
    const signedIn = this.#tokens.get(nameOf(way)) !== undefined;
    const chosen = { mode: way.mode, signedIn, signOnProblem: null };
    if (way.mode === 'team') {
      const { address } = way;
      this.#state.update({ ...chosen, server: { status: 'ready', address }, serverAddress: address });
      return { ok: true };
    }

    this.#state.update({ ...chosen, server: { status: 'starting', progress: null }, serverAddress: null });
    const local = new LocalServer({
      dataFolder: dataFolderOf(way.mode),
      demo: way.mode === 'demo',
      loadSecretKey: () => this.secretKey(way.mode),
      onChange: (server) => this.#state.update({ server }),
      onSignInCode: (code) => this.#state.emit({ type: 'sign-in-code', code }),
    });
    this.#local = local;
    // The previous server may still have the data folder locked.
    await stopped;
    return local.start();
  }

  async close(): Promise<void> {
    this.#way = null;
    const stopped = this.#stopLocalServer();
    const server = { status: 'unchosen' } as const;
    this.#state.update({ mode: null, server, serverAddress: null, signedIn: false, signOnProblem: null });
    await stopped;
  }

  async restart(): Promise<Outcome> {
    const { server } = this.#state.current;
    const hasGivenUp = 'problem' in server && server.problem !== null;
    return this.#local && hasGivenUp ? this.#local.start() : failed('call_not_allowed');
  }

  /** The demo's secrets are invented, so its key does not depend on the keyring. */
  secretKey(mode: 'local' | 'demo') {
    return loadSecretKey(dataFolderOf(mode), mode === 'local' ? this.#keyring : null);
  }

  async createFirstAdmin(admin: FirstAdmin): Promise<Outcome> {
    const local = this.#local;
    if (!local || this.#state.current.server.status !== 'needs-admin') return failed('call_not_allowed');
    const created = await local.createFirstAdmin(admin);
    if (!created.ok) return created;
    await this.setToken('local', created.token);
    local.markReady();
    return { ok: true };
  }

  async backUp(file: string): Promise<Outcome> {
    return this.#local && this.target ? this.#local.backUp(file) : failed('local_server_down');
  }

  /** Takes the server's name, as the user may have moved to another while it was answering. */
  async setToken(server: string, token: string | null): Promise<void> {
    await this.#tokens.set(server, token);
    const signedIn = this.#way !== null && this.#tokens.get(nameOf(this.#way)) !== undefined;
    this.#state.update({ signedIn, signOnProblem: null });
  }

  async signOut(): Promise<Target | null> {
    const { target } = this;
    if (this.#way) await this.setToken(nameOf(this.#way), null);
    return target;
  }

  async proxy(request: ApiRequest): Promise<ApiAnswer> {
    if (!isOpenToPages(request.path)) return { status: null, problem: describeProblem('call_not_allowed') };
    const { target } = this;
    if (!target) return { status: null, problem: describeProblem('local_server_down') };
    const answer = await send(target, request);
    const isRejected = answer.status === 401 && request.path === getMe.path;
    if (isRejected && target.token === this.#tokens.get(target.name)) await this.setToken(target.name, null);
    return answer;
  }

  /** Nothing is asked of the server until the first chunk is. */
  async *download(request: ApiRequest, watching: Watching): AsyncGenerator<Uint8Array> {
    if (!isOpenToPages(request.path)) throw new DownloadFailure(describeProblem('call_not_allowed'));
    const { target } = this;
    if (!target) throw new DownloadFailure(describeProblem('local_server_down'));
    yield* download(target, request, watching);
  }

  /** Stops the server without telling the page, which is about to close. */
  async shutDown(): Promise<void> {
    await this.#stopLocalServer();
  }

  #stopLocalServer() {
    this.#lastStop = Promise.all([this.#lastStop, this.#local?.stop()]);
    this.#local = undefined;
    return this.#lastStop;
  }
}

export const dataFolderOf = (mode: 'local' | 'demo') =>
  path.join(app.getPath('userData'), mode === 'demo' ? 'demo-data' : 'data');
