import type { HostEvent, HostState } from '#contract/bridge.ts';

/** The state that the page sees. Every change is sent to it whole. */
export class StateStore {
  #state: HostState;
  readonly #listeners: ((state: HostState) => void)[] = [];
  readonly emit: (event: HostEvent) => void;

  constructor(
    known: Pick<HostState, 'canSealToken' | 'reportFolder' | 'isServerLocked'>,
    emit: (event: HostEvent) => void,
  ) {
    this.emit = emit;
    this.#state = {
      host: 'desktop',
      mode: null,
      server: { status: 'unchosen' },
      serverAddress: null,
      outdatedApp: null,
      backupStep: null,
      signedIn: false,
      signOnProblem: null,
      ...known,
    };
  }

  get current(): HostState {
    return this.#state;
  }

  update(change: Partial<HostState>): void {
    this.#state = { ...this.#state, ...change };
    this.emit({ type: 'state', state: this.#state });
    for (const listener of this.#listeners) listener(this.#state);
  }

  onChange(listener: (state: HostState) => void): void {
    this.#listeners.push(listener);
  }
}
