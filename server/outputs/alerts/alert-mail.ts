import { DateTime } from 'luxon';
import { wordAlert } from '#contract/alert-words.ts';
import { ALERT_KINDS } from '#contract/calls/alerts.ts';
import type { Needs } from '#server/engine/services.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { linkTo, mailText } from './mail-text.ts';
import type { MailKind } from './outbox.ts';
import { readAlerts } from './queries.ts';

const MOST_HOTELS = 30;

export const alertMail = ({ db, settings }: Needs<'db' | 'settings'>): MailKind => ({
  column: 'alert_id',

  async compose(subscriber, entries) {
    if (!subscriber.alerts) return undefined;
    const t = translator(subscriber.language);
    const ids = entries.flatMap(({ alert_id }) => alert_id ?? []);
    const alerts = (await readAlerts(db, subscriber, isAnyOf('alerts.id', ids)))
      .toSorted((one, other) => ALERT_KINDS.indexOf(one.kind) - ALERT_KINDS.indexOf(other.kind))
      .map((alert) => ({
        ...wordAlert(t, alert, MOST_HOTELS),
        // A mail that had to wait must not pass for news.
        time: DateTime.fromISO(alert.raised_at, { zone: settings.timeZone }).toFormat(
          'dd/MM/yyyy HH:mm ZZZZ',
        ),
      }));

    const [first, ...others] = alerts;
    if (!first) return undefined;
    const paragraphs = alerts.map(({ title, time, lines, advice, path }) => [
      `${title} (${time})`,
      ...lines.map((line) => `- ${line}`),
      advice,
      linkTo(settings, path),
    ]);
    return {
      subject:
        others.length === 0
          ? first.title
          : t('alerts.mail.subjectOfSeveral', { title: first.title, count: others.length }),
      text: mailText(t, settings, paragraphs),
    };
  },
});
