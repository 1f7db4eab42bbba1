import { setTimeout as pause } from 'node:timers/promises';
import type { Outcome, ServerState } from '#contract/bridge.ts';
import type { FirstAdmin } from '#contract/local-server.ts';
import type { Problem } from '#contract/problem.ts';
import { failed } from '../problems.ts';
import { type ServerProcess, takeServerProcess } from './server-process.ts';

/** Backoff between restarts, so that a crash loop does not spin. */
const RESTART_BACKOFF_MS = [500, 2000, 5000, 10_000];
/** After this much uptime, the backoff is reset. */
const BACKOFF_RESET_MS = 60_000;

interface Options {
  dataFolder: string;
  demo: boolean;
  loadSecretKey(): Promise<Outcome<{ key: string }>>;
  onChange(server: ServerState): void;
  onSignInCode(code: string): void;
}

/** The server on this computer: starts it, and starts it again when it dies. */
export class LocalServer {
  #process: ServerProcess | undefined;
  #address = '';
  #restarts = 0;
  /** Once the user is at work, a restart must not replace their screen with the first one. */
  #inUse = false;
  #stopped = false;
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = options;
  }

  async start(): Promise<Outcome> {
    this.#restarts = 0;
    this.#reportStarting();
    const outcome = await this.#launch();
    if (!outcome.ok) this.#giveUp(outcome.problem);
    return outcome;
  }

  async createFirstAdmin(admin: FirstAdmin): Promise<Outcome<{ token: string }>> {
    if (!this.#process) return failed('local_server_down');
    const answer = await this.#process.createFirstAdmin(admin);
    return answer.type === 'failed'
      ? { ok: false, problem: answer.problem }
      : { ok: true, token: answer.token };
  }

  async backUp(file: string): Promise<Outcome> {
    if (!this.#process) return failed('local_server_down');
    const answer = await this.#process.backUp(file);
    return answer.type === 'failed' ? { ok: false, problem: answer.problem } : { ok: true };
  }

  markReady(): void {
    this.#inUse = true;
    this.#report({ status: 'ready', address: this.#address });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#process?.stop();
  }

  async #launch(): Promise<Outcome> {
    const { dataFolder, demo } = this.#options;
    const secret = await this.#options.loadSecretKey();
    if (!secret.ok) return secret;
    if (this.#stopped) return failed('local_server_down');

    const child = takeServerProcess();
    this.#process = child;
    const answer = await child.start(
      { dataFolder, demo, secretKey: secret.key },
      {
        onProgress: (progress) => this.#inUse || this.#report({ status: 'starting', progress }),
        onSignInCode: (code) => this.#options.onSignInCode(code),
      },
    );
    if (answer.type === 'failed') {
      await child.stop();
      return { ok: false, problem: answer.problem };
    }

    this.#address = answer.url;
    if (answer.needsFirstAdmin) this.#report({ status: 'needs-admin' });
    else this.markReady();
    const startedAt = performance.now();
    void child.exited.then(() => this.#recover(performance.now() - startedAt));
    return { ok: true };
  }

  async #recover(ranForMs: number): Promise<void> {
    if (ranForMs > BACKOFF_RESET_MS) this.#restarts = 0;
    this.#reportStarting();

    let outcome: Outcome = failed('local_server_keeps_stopping');
    while (!outcome.ok && !this.#stopped && this.#restarts < RESTART_BACKOFF_MS.length) {
      await pause(RESTART_BACKOFF_MS[this.#restarts++]);
      outcome = await this.#launch();
    }
    if (!outcome.ok) this.#giveUp(outcome.problem);
  }

  #reportStarting(): void {
    this.#report(this.#inUse ? { status: 'lost', problem: null } : { status: 'starting', progress: null });
  }

  #giveUp(problem: Problem): void {
    this.#report({ status: this.#inUse ? 'lost' : 'failed', problem });
  }

  #report(server: ServerState): void {
    if (!this.#stopped) this.#options.onChange(server);
  }
}
