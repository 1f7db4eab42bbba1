import type { LauncherState } from '#contract/launcher.ts';
import type { FirstAdmin } from '#contract/local-server.ts';
import { createFirstAdmin, needsFirstAdmin } from '#server/accounts/first-admin.ts';
import { startServer, type RunningServer } from '#server/host/start.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { problemOf } from './local-settings.ts';

type LocalMode = 'local' | 'demo';

interface Options {
  /** Where the launcher listens. It forwards requests to this server. */
  address: string;
  settingsFor(mode: LocalMode): Settings;
  onSignInCode(email: string, code: string): void;
}

/** The server behind the launcher, from the choice on the first screen until it is ready. */
export class ChosenServer {
  state: LauncherState = { mode: null, server: { status: 'unchosen' } };
  #running: RunningServer | undefined;
  #lastStart = Promise.resolve();
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = options;
  }

  /** The server, once it has a user who can sign in. */
  get ready(): RunningServer | undefined {
    return this.state.server.status === 'ready' ? this.#running : undefined;
  }

  /** Never rejects: the state tells how it went. It throws at once if the choice was already made. */
  start(mode: LocalMode): Promise<void> {
    const { status } = this.state.server;
    if (status === 'starting' || status === 'ready') throw new Refusal(409, 'launcher_key_wrong');
    this.state = { mode, server: { status: 'starting', progress: null } };
    this.#lastStart = this.#open(mode).catch((error: unknown) => {
      this.state = { mode, server: { status: 'failed', problem: problemOf(error) } };
    });
    return this.#lastStart;
  }

  async createFirstAdmin(admin: FirstAdmin): Promise<string> {
    if (!this.#running || this.state.server.status !== 'needs-admin')
      throw new Refusal(409, 'launcher_key_wrong');
    const token = await createFirstAdmin(this.#running.services, admin);
    this.state = { mode: 'local', server: { status: 'ready', address: this.#options.address } };
    return token;
  }

  async stop(): Promise<void> {
    await this.#lastStart;
    await this.#running?.stop();
  }

  async #open(mode: LocalMode): Promise<void> {
    await this.#running?.stop();
    this.#running = await startServer({
      settings: this.#options.settingsFor(mode),
      listen: false,
      onSignInCode: (email, code) => this.#options.onSignInCode(email, code),
      onProgress: (progress) => (this.state = { mode, server: { status: 'starting', progress } }),
    });
    const needsAdmin = await needsFirstAdmin(this.#running.services.db);
    const { address } = this.#options;
    this.state = { mode, server: needsAdmin ? { status: 'needs-admin' } : { status: 'ready', address } };
  }
}
