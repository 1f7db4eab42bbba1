import path from 'node:path';
import { app, utilityProcess } from 'electron';
import type { FirstAdmin, FromLocalServer, StartProgress, ToLocalServer } from '#contract/local-server.ts';
import { describeProblem } from '../problems.ts';

const STOP_DEADLINE_MS = 10_000;

type Message<Type> = Extract<FromLocalServer, { type: Type }>;
type Options<Type> = Omit<Extract<ToLocalServer, { type: Type }>, 'type'>;

interface Listeners {
  onProgress(progress: StartProgress): void;
  onSignInCode(code: string): void;
}

/** One run of the server, in a utility process. */
export class ServerProcess {
  readonly #child = utilityProcess.fork(path.join(app.getAppPath(), 'dist/server/utility.cjs'), [], {
    serviceName: 'Hotel Posture server',
  });
  readonly exited = new Promise<number>((resolve) => this.#child.once('exit', resolve));

  constructor() {
    // Unheard, a fatal error such as a full heap would be thrown in this process too. `exit` follows it.
    // Its report is left out of the log, since it lists the environment, passwords included.
    this.#child.on('error', (type, location) => process.emitWarning(`The server met a ${type}: ${location}`));
  }

  start(options: Options<'start'>, listeners: Listeners) {
    this.#child.on('message', (message: FromLocalServer) => {
      if (message.type === 'progress') listeners.onProgress(message.progress);
      if (message.type === 'sign-in-code') listeners.onSignInCode(message.code);
    });
    return this.#ask({ type: 'start', ...options }, 'started');
  }

  createFirstAdmin(admin: FirstAdmin) {
    return this.#ask({ type: 'create-first-admin', admin }, 'first-admin-created');
  }

  backUp(file: string) {
    return this.#ask({ type: 'back-up', file }, 'backed-up');
  }

  checkBackup(file: string, secretKey: string | null) {
    return this.#ask({ type: 'check-backup', file, secretKey }, 'backup-checked');
  }

  restore(options: Options<'restore'>) {
    return this.#ask({ type: 'restore', ...options }, 'restored');
  }

  /** Lets the server close its database, and kills it if that takes too long. */
  async stop(): Promise<void> {
    const deadline = setTimeout(() => this.#child.kill(), STOP_DEADLINE_MS);
    this.#child.postMessage({ type: 'stop' } satisfies ToLocalServer);
    await this.exited;
    clearTimeout(deadline);
  }

  #ask<Type extends FromLocalServer['type']>(question: ToLocalServer, expected: Type) {
    const isAnswer = (message: FromLocalServer): message is Message<Type | 'failed'> =>
      message.type === expected || message.type === 'failed';

    return new Promise<Message<Type | 'failed'> | Message<'failed'>>((resolve) => {
      const listen = (message: FromLocalServer) => {
        if (!isAnswer(message)) return;
        this.#child.off('message', listen);
        resolve(message);
      };
      this.#child.on('message', listen);
      void this.exited.then((code) =>
        resolve({ type: 'failed', problem: describeProblem('local_server_exited', { code }) }),
      );
      this.#child.postMessage(question);
    });
  }
}

let forkedAhead: ServerProcess | undefined;

/** Has the server load its code while the window opens. It opens no data until it is started. */
export function forkServerAhead(): void {
  forkedAhead = new ServerProcess();
}

export function takeServerProcess(): ServerProcess {
  const taken = forkedAhead ?? new ServerProcess();
  forkedAhead = undefined;
  return taken;
}
