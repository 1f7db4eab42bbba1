import type { Needs } from '#server/engine/services.ts';
import { readNewestDay } from '#server/outputs/attention/records.ts';
import type { MailKind } from '#server/outputs/mail/handler.ts';
import { mailText, readWriter, subscriberFooter } from '#server/outputs/mail/text.ts';
import { EXPIRY_DAYS } from '#server/platform/events/store.ts';
import { digestDue, type DigestDue } from './events.ts';
import { gatherDigest, keptHotels } from './gather.ts';
import { wordDigest } from './words.ts';

export const DIGEST_MAIL = 'send-digest-mail';

export const digestMail = (
  services: Needs<'clock' | 'calendar' | 'cache' | 'settings' | 'disk' | 'scores' | 'warningChecks'>,
): MailKind<DigestDue> => ({
  name: DIGEST_MAIL,
  event: digestDue,
  recipients: (_trx, { userIds }) => Promise.resolve(userIds),
  // All that can be waiting, so that weeks which piled up while the mail server was down are one digest.
  batchSize: EXPIRY_DAYS,

  async compose(db, reader, payloads) {
    if (!reader.subscription.weekly_digest) return undefined;
    if (!(await keptHotels(db).select('id').limit(1).executeTakeFirst())) return undefined;

    const { cache, clock, calendar, scores } = services;
    // After downtime the newest records are old, and know of no source that has gone stale since.
    if ((await readNewestDay(cache)).newestDay !== calendar.dayOf(clock.now())) await scores.update();

    const { monday } = payloads.at(-1) ?? payloads[0];
    const digest = await gatherDigest({ ...services, db, ...(await readNewestDay(cache)) }, reader, monday);
    const writer = await readWriter({ ...services, db }, reader.language);
    const { subject, paragraphs } = wordDigest(writer, digest);
    return { subject, text: mailText(paragraphs, subscriberFooter(writer)) };
  },
});
