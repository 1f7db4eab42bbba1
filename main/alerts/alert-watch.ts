import { listAlerts, type AlertLists } from '#contract/calls/alerts.ts';
import { getMeta } from '#contract/calls/meta.ts';
import type { NamedTarget } from '../connection/connection.ts';
import { call, send } from '../connection/v1-client.ts';

const POLL_MS = 30_000;

interface Session {
  token: string;
  /** Whether the server supports alerts. Undefined until it has answered. */
  hasAlerts?: boolean;
  /** Undefined until the first poll, whose alerts are old and are not shown. */
  lastPid?: number;
  isPolling?: boolean;
}

/** Polls the server for new alerts. It runs in the main process, as a hidden page's timers are throttled. */
export class AlertWatch {
  #session: Session | undefined;
  readonly #connection: { target: NamedTarget | null };
  readonly #onAlerts: (alerts: AlertLists) => void;

  constructor(connection: { target: NamedTarget | null }, onAlerts: (alerts: AlertLists) => void) {
    this.#connection = connection;
    this.#onAlerts = onAlerts;
    setInterval(() => void this.poll(), POLL_MS).unref();
  }

  /** A failed poll loses nothing: the next one repeats the request. */
  async poll(): Promise<void> {
    const { target } = this.#connection;
    if (!target?.token) return;
    if (this.#session?.token !== target.token) this.#session = { token: target.token };
    const session = this.#session;
    if (session.isPolling) return;

    session.isPolling = true;
    const alerts = await readNewAlerts(target, session).finally(() => (session.isPolling = false));
    if (alerts && this.#connection.target?.token === session.token) this.#onAlerts(alerts);
  }
}

async function offersAlerts(target: NamedTarget): Promise<boolean | undefined> {
  const answer = await send(target, { method: getMeta.method, path: getMeta.path });
  if (answer.status === null || answer.status >= 500) return undefined;
  return getMeta.answer.safeParse(answer.body).data?.features.includes('alerts') ?? false;
}

async function readNewAlerts(target: NamedTarget, session: Session): Promise<AlertLists | undefined> {
  session.hasAlerts ??= await offersAlerts(target);
  if (!session.hasAlerts) return undefined;

  const { lastPid } = session;
  const news = await call(target, { ...listAlerts, path: `${listAlerts.path}?after=${lastPid ?? 0}` });
  if (!news.ok) return undefined;
  const { alerts, urgent = [] } = news;
  session.lastPid = Math.max(lastPid ?? 0, ...[...alerts, ...urgent].map(({ pid }) => pid));
  return lastPid === undefined ? undefined : { alerts, urgent };
}
