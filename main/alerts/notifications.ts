import { Notification } from 'electron';
import { ATTENTION_PATH, wordAlerts } from '#contract/alert-words.ts';
import type { AlertMessage } from '#contract/bridge.ts';
import type { AlertLists } from '#contract/calls/alerts.ts';
import type { NamedSource } from '#contract/calls/source-names.ts';
import { setOwnWords, t } from '../translate.ts';

/** A larger burst, as after a laptop's sleep, is merged into one notification. */
const MOST_AT_ONCE = 3;
const MOST_LINES = 3;
const MOST_KEPT = 50;

function messagesFor(alerts: AlertLists) {
  const messages = wordAlerts(t, alerts, MOST_LINES);
  // The one shown last lies on top.
  if (messages.length <= MOST_AT_ONCE) return messages.toReversed();
  const lines = messages.slice(0, MOST_LINES).map(({ title }) => title);
  return [
    { title: t('alerts.several', { alerts: messages.length }), lines, advice: '', path: ATTENTION_PATH },
  ];
}

/** Some Linux desktops read a body as markup and others do not, so escaping would show on those. */
const withoutTags = (body: string) => body.replaceAll('<', '‹').replaceAll('>', '›');

interface Listeners {
  onClick(path: string): void;
  onFailure(message: AlertMessage): void;
}

export class AlertNotifications {
  /** Keeps references, since a garbage-collected notification no longer reports clicks. */
  #shown: Notification[] = [];
  readonly #listeners: Listeners;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
  }

  show(alerts: AlertLists, ownSources: NamedSource[]): void {
    setOwnWords(ownSources);
    for (const { title, lines, advice, path } of messagesFor(alerts)) {
      this.notify({ title, body: lines.join('\n') || advice, path });
    }
  }

  /** Closes them all, since they name hotels that the next user may have no right to see. */
  withdraw(): void {
    for (const notification of this.#shown.splice(0)) notification.removeAllListeners('failed').close();
  }

  notify(message: AlertMessage): void {
    if (!Notification.isSupported()) return this.#listeners.onFailure(message);
    const notification = new Notification({ title: message.title, body: withoutTags(message.body) });
    notification.on('click', () => this.#listeners.onClick(message.path));
    notification.once('failed', () => this.#listeners.onFailure(message));
    notification.show();
    this.#shown = [...this.#shown, notification].slice(-MOST_KEPT);
  }
}
