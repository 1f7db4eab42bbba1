import type { Duty } from '#contract/calls/attestations.ts';
import type { Needs } from '#server/engine/services.ts';
import type { MailKind } from '#server/outputs/mail/handler.ts';
import { readWriter, type Paragraph, type Writer } from '#server/outputs/mail/text.ts';
import { remindersDue, type RemindersDue } from './events.ts';
import { reminderKey, selectOwed } from './reminders.ts';
import type { Reminder } from './tables.ts';
import { linkToHotel, MOST_EVENTS, namesOf, subjectOf, textOf } from './words.ts';

export const REMINDER_MAIL = 'send-attestation-reminders';

type Reminded = Reminder & Pick<Duty, 'name' | 'property_name' | 'state' | 'asks_evidence'>;

function wordNextStep({ t }: Writer, { state, asks_evidence }: Reminded) {
  if (state === 'waiting') return t('attestationMail.renewalWaits');
  return asks_evidence ? t('attestationMail.renewWithEvidence') : t('attestationMail.renew');
}

function wordReminder(writer: Writer, reminded: Reminded): Paragraph {
  const { t, format } = writer;
  return [
    t('attestationMail.heading', namesOf(reminded)),
    t(`attestationMail.lines.${reminded.stage}`, { day: format.date(reminded.valid_until) }),
    wordNextStep(writer, reminded),
    linkToHotel(writer, reminded.property_id),
  ];
}

export const reminderMail = (services: Needs<'clock' | 'calendar' | 'settings'>): MailKind<RemindersDue> => ({
  name: REMINDER_MAIL,
  event: remindersDue,
  recipients: (_trx, { userId }) => Promise.resolve([userId]),
  batchSize: MOST_EVENTS,

  async compose(db, reader, payloads) {
    // The mail may have waited, while what it is about was renewed or ran out.
    const queued = new Set(payloads.flatMap(({ reminders }) => reminders.map(reminderKey)));
    const owed = await selectOwed(db, services.calendar.dayOf(services.clock.now()))
      .select(['name', 'property_name', 'state', 'asks_evidence'])
      .execute();
    const reminded = owed.filter((one) => queued.has(reminderKey(one)));
    if (reminded.length === 0) return undefined;

    const writer = await readWriter({ ...services, db }, reader.language);
    const paragraphs = reminded.map((one) => wordReminder(writer, one));
    return { subject: subjectOf(writer, reminded, ({ stage }) => stage), text: textOf(writer, paragraphs) };
  },
});
