import { getUrgent } from '#contract/calls/attention.ts';
import type { NamedTarget } from '../connection/connection.ts';
import { readFeatures } from '../connection/identify-server.ts';
import { send } from '../connection/v1-client.ts';
import type { StateStore } from '../state-store.ts';

/** How many urgent findings are open at the user's hotels, or why that is not known. */
export type UrgentCount = number | 'checking' | 'signedOut' | 'unreachable' | 'unsupported';

const counted = getUrgent.answer.pick({ total: true });

/** It only reads, and no read extends a session that has an idle timeout. */
export class UrgentWatch {
  #latestLook = 0;
  #token: string | undefined;
  #features: string[] | undefined;
  readonly #state: Pick<StateStore, 'current'>;
  readonly #connection: { target: NamedTarget | null };
  readonly #onCount: (count: UrgentCount) => void;

  constructor(
    state: Pick<StateStore, 'current'>,
    connection: { target: NamedTarget | null },
    onCount: (count: UrgentCount) => void,
  ) {
    this.#state = state;
    this.#connection = connection;
    this.#onCount = onCount;
  }

  async look(): Promise<void> {
    const look = ++this.#latestLook;
    const { target } = this.#connection;
    if (target?.token !== this.#token) {
      this.#token = target?.token;
      this.#features = undefined;
      // The last count was another user's, or another server's.
      if (target?.token) this.#onCount('checking');
    }
    const count = target?.token ? await this.#ask(target) : this.#whyNotAsked();
    if (look === this.#latestLook) this.#onCount(count);
  }

  #whyNotAsked(): UrgentCount {
    const { status } = this.#state.current.server;
    if (status === 'starting') return 'checking';
    return status === 'failed' || status === 'lost' ? 'unreachable' : 'signedOut';
  }

  async #ask(target: NamedTarget): Promise<UrgentCount> {
    const features = this.#features ?? (await readFeatures(target));
    if (!features) return 'unreachable';
    // Not remembered, since the server may be upgraded while the app sits in the tray.
    if (!features.includes('findings')) return 'unsupported';
    if (target.token === this.#token) this.#features = features;

    const answer = await send(target, { method: getUrgent.method, path: getUrgent.path });
    if (answer.status === 401) return 'signedOut';
    return (answer.status === 200 ? counted.safeParse(answer.body).data?.total : undefined) ?? 'unreachable';
  }
}
