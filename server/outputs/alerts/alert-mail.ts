import { wordAlerts } from '#contract/alert-words.ts';
import type { Needs } from '#server/engine/services.ts';
import type { MailKind } from '#server/outputs/mail/handler.ts';
import { readAlertSubscribers } from '#server/outputs/mail/subscriptions.ts';
import { mailText, readWriter, subscriberFooter } from '#server/outputs/mail/text.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { wordInstant } from '#server/platform/time/word-instant.ts';
import { alertRaised, type AlertRaised } from './events.ts';
import { readAlerts } from './queries.ts';

export const ALERT_MAIL = 'send-alert-mail';

const MOST_LINES = 30;

/** As many as `readAlerts` gives. Any beyond them go in a further mail. */
const MOST_ALERTS = 100;

export const alertMail = ({
  clock,
  calendar,
  settings,
}: Needs<'clock' | 'calendar' | 'settings'>): MailKind<AlertRaised> => ({
  name: ALERT_MAIL,
  event: alertRaised,
  recipients: (trx) => readAlertSubscribers({ db: trx, clock, calendar }),
  batchSize: MOST_ALERTS,

  async compose(db, reader, payloads) {
    if (!reader.subscription.alerts) return undefined;
    const writer = await readWriter({ db, settings, calendar }, reader.language);
    const { t, link } = writer;
    const ids = payloads.map(({ alertId }) => alertId);
    const lists = await readAlerts(db, reader, isAnyOf('alerts.id', ids));
    const alerts = wordAlerts(t, lists, MOST_LINES);

    const [first, ...others] = alerts;
    if (!first) return undefined;
    const paragraphs = alerts.map(({ title, raisedAt, lines, advice, path }) => [
      `${title} (${wordInstant(raisedAt, settings.timeZone)})`,
      ...lines.map((line) => `- ${line}`),
      advice,
      link(path),
    ]);
    return {
      subject:
        others.length === 0
          ? first.title
          : t('alerts.mail.subjectOfSeveral', { title: first.title, count: others.length }),
      text: mailText(paragraphs, subscriberFooter(writer)),
    };
  },
});
