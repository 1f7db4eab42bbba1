import { sql, type Selectable } from 'kysely';
import type { Needs } from '#server/engine/services.ts';
import type { Database, Tables } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import type { Mail, Mailer } from '#server/platform/mail/mailer.ts';
import { Failure, reasonOf } from '#server/platform/problems/failure.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, type Day } from '#server/platform/time/calendar.ts';
import { findSubscriber, type Subscriber } from './subscriptions.ts';

const GIVE_UP_MS = 14 * DAY_MS;
const LONGEST_WAIT_MS = HOUR_MS;

type Entry = Selectable<Tables['outbox']>;
type NewEntry = { user_id: number } & ({ alert_id: number } | { report_month: Day });
type OutboxNeeds = Needs<'db' | 'clock' | 'calendar' | 'log' | 'mailer'>;

export interface MailKind {
  /** The column that entries of this kind fill. */
  column: 'alert_id' | 'report_month';
  /** Gives nothing when the subscriber no longer wants it, or has none of its hotels left. */
  compose(subscriber: Subscriber, entries: [Entry, ...Entry[]]): Promise<Omit<Mail, 'to'> | undefined>;
}

const mailServerFailed = (cause: unknown) => {
  throw new Failure('mail_server_failed', { reason: reasonOf(cause) });
};

export async function enqueue(db: Database, now: Date, entries: NewEntry[]): Promise<void> {
  await insertMany(
    db,
    'outbox',
    entries.map((entry) => ({ ...entry, queued_at: now, next_try_at: now })),
  );
}

/** What is due, by mail: all of someone's alerts go in one, and each month in one of its own. */
async function readDueMails({ db, clock }: OutboxNeeds, { column }: MailKind) {
  const entries = await db
    .selectFrom('outbox')
    .selectAll()
    .where(column, 'is not', null)
    .where('is_claimed', '=', false)
    .where('next_try_at', '<=', clock.now())
    .orderBy('id')
    .execute();
  const mails = new Map<string, [Entry, ...Entry[]]>();
  for (const entry of entries) {
    const key = `${entry.user_id} ${entry.report_month}`;
    mails.set(key, [entry, ...(mails.get(key) ?? [])]);
  }
  return [...mails.values()];
}

/**
 * Entries are claimed just before they are sent, and released only when sending fails. So neither another
 * server nor a restart sends them again, even after a crash between the mail server's answer and ours.
 */
async function sendOnce(services: OutboxNeeds, mailer: Mailer, kind: MailKind, entries: [Entry, ...Entry[]]) {
  const { db, clock, log } = services;
  const [{ user_id: userId, failures }] = entries;
  const these = isAnyOf(
    'id',
    entries.map(({ id }) => id),
  );
  try {
    const subscriber = await findSubscriber(services, userId);
    const mail = subscriber && (await kind.compose(subscriber, entries));
    const claim = db
      .updateTable('outbox')
      .set({ is_claimed: true })
      .where(these)
      .where('is_claimed', '=', false);
    if ((await claim.returning('id').execute()).length === 0) return;
    if (mail) await mailer.send({ ...mail, to: subscriber.email }).catch(mailServerFailed);
  } catch (err) {
    log.warn({ err, userId }, 'A mail was not sent, and will be tried again');
    const nextTry = new Date(clock.now().getTime() + Math.min(LONGEST_WAIT_MS, 2 ** failures * MINUTE_MS));
    const released = { is_claimed: false, next_try_at: nextTry, failures: sql<number>`failures + 1` };
    await db.updateTable('outbox').set(released).where(these).execute();
    return;
  }
  await db.deleteFrom('outbox').where(these).execute();
}

async function giveUpOldEntries({ db, clock, log }: OutboxNeeds) {
  const entries = await db
    .deleteFrom('outbox')
    .where('queued_at', '<', new Date(clock.now().getTime() - GIVE_UP_MS))
    .returning(['user_id', 'alert_id', 'report_month'])
    .execute();
  if (entries.length > 0) log.error({ entries }, 'Mail that could not be sent for 14 days was given up');
}

/** Sends what is due of one kind. A refused address holds up nobody else. */
export async function deliver(services: OutboxNeeds, kind: MailKind, signal: AbortSignal): Promise<void> {
  const { mailer, log } = services;
  await giveUpOldEntries(services);
  const mails = await readDueMails(services, kind);
  if (!mailer || mails.length === 0) return;

  try {
    // While the mail server is down, this spares a timeout and a PDF for each subscriber.
    await mailer.verify().catch(mailServerFailed);
  } catch (err) {
    log.warn({ err, waiting: mails.length }, 'The mail server is out of reach, so mail waits');
    return;
  }
  for (const entries of mails) if (!signal.aborted) await sendOnce(services, mailer, kind, entries);
}
