import { listAlerts, type AlertLists } from '#contract/calls/alerts.ts';
import { listSourceNames, type NamedSource } from '#contract/calls/source-names.ts';
import type { NamedTarget } from '../connection/connection.ts';
import { readFeatures } from '../connection/identify-server.ts';
import { call } from '../connection/v1-client.ts';

export const POLL_MS = 30_000;

interface Session {
  token: string;
  /** What the server offers. Undefined until it has answered. */
  features?: string[];
  /** Undefined until the first poll, whose alerts are old and are not shown. */
  lastPid?: number;
  isPolling?: boolean;
}

interface News {
  alerts: AlertLists;
  ownSources: NamedSource[];
}

/** Polls the server for new alerts. It runs in the main process, as a hidden page's timers are throttled. */
export class AlertWatch {
  #session: Session | undefined;
  readonly #connection: { target: NamedTarget | null };
  readonly #onAlerts: (news: News) => void;

  constructor(connection: { target: NamedTarget | null }, onAlerts: (news: News) => void) {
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
    const news = await readNews(target, session).finally(() => (session.isPolling = false));
    if (news && this.#connection.target?.token === session.token) this.#onAlerts(news);
  }
}

async function readNewAlerts(target: NamedTarget, session: Session): Promise<AlertLists | undefined> {
  session.features ??= await readFeatures(target);
  if (!session.features?.includes('alerts')) return undefined;

  const { lastPid } = session;
  const news = await call(target, { ...listAlerts, path: `${listAlerts.path}?after=${lastPid ?? 0}` });
  if (!news.ok) return undefined;
  const { alerts, urgent = [] } = news;
  session.lastPid = Math.max(lastPid ?? 0, ...[...alerts, ...urgent].map(({ pid }) => pid));
  return lastPid === undefined ? undefined : { alerts, urgent };
}

/** The names are read with each alert, whose source may be new or renamed. Without them it is still shown. */
async function readNews(target: NamedTarget, session: Session): Promise<News | undefined> {
  const alerts = await readNewAlerts(target, session);
  if (!alerts || (alerts.alerts.length === 0 && !alerts.urgent?.length)) return undefined;
  const names = session.features?.includes('own-sources') ? await call(target, listSourceNames) : undefined;
  return { alerts, ownSources: names?.ok ? names.sources : [] };
}
