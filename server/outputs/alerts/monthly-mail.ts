import { sql } from 'kysely';
import { oneLine } from '#contract/alert-words.ts';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Needs } from '#server/engine/services.ts';
import type { MailKind } from '#server/outputs/mail/handler.ts';
import type { Reader } from '#server/outputs/mail/readers.ts';
import { firstDayOfThisMonth } from '#server/outputs/mail/subscriptions.ts';
import { mailText, readWriter, subscriberFooter } from '#server/outputs/mail/text.ts';
import { renderReport } from '#server/outputs/reports/render-report.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { monthOf, periodOf, within, type Period } from '#server/platform/time/periods.ts';
import { monthClosed, type MonthClosed } from './events.ts';

export const MONTHLY_MAIL = 'send-monthly-mail';

/** A subscriber with more hotels gets only the overview, which ranks them all. */
const MOST_HOTEL_REPORTS = 10;

/** Moves each subscriber on to this month, and emits an event for each month that closed on the way. */
export async function emitClosedMonths(services: Needs<'db' | 'clock' | 'calendar' | 'scores' | 'events'>) {
  const { db, scores, events } = services;
  const thisMonth = firstDayOfThisMonth(services);
  const owed = db.selectFrom('subscriptions').select('user_id').where('next_report', '<', thisMonth);
  if (!(await owed.limit(1).executeTakeFirst())) return;

  // `scores.change` takes the lock shared by all servers, and backfills the month's last days after downtime.
  await scores.change(async ({ trx }) => {
    const { rows: months } = await sql<MonthClosed>`
      select month::date as "firstDay" from generate_series(
        (select min(next_report) from subscriptions)::timestamp,
        ${thisMonth}::text::timestamp - interval '1 month',
        '1 month'
      ) month
      order by month`.execute(trx);
    for (const month of months) await events.emit(trx, monthClosed, month);
    await trx
      .updateTable('subscriptions')
      .set({ next_report: thisMonth })
      .where('next_report', '<', thisMonth)
      .execute();
  });
}

/** Those that counted in the month, and any other with a score that the subscriber's own list or tags name. */
const readScoredHotels = (db: Database, { userId }: Reader, period: Period) =>
  db
    .selectFrom('properties')
    .select(['id', 'name'])
    .where(sql<boolean>`exists (
      select from daily_records where property_id = id and ${within(period)}
      and (${COUNTED} or id in (select property_id from granted_hotels where user_id = ${userId}))
    )`)
    .orderBy(sortKey('name'))
    .execute();

export const monthlyMail = (
  services: Needs<'cache' | 'clock' | 'calendar' | 'connectors' | 'settings'>,
): MailKind<MonthClosed> => ({
  name: MONTHLY_MAIL,
  event: monthClosed,

  async recipients(trx, { firstDay }) {
    const owed = await trx
      .selectFrom('subscriptions')
      .select('user_id')
      .where('next_report', '<=', firstDay)
      .execute();
    return owed.map(({ user_id }) => user_id);
  },

  async compose(db, reader, [{ firstDay }]) {
    if (!reader.subscription.monthly_report) return undefined;
    const { language } = reader;
    const month = monthOf(firstDay);
    const hotels = await readScoredHotels(db, reader, periodOf(month));
    const [first] = hotels;
    if (!first) return undefined;

    const own = hotels.length <= MOST_HOTEL_REPORTS ? hotels.map(({ id }) => id) : [];
    const isLimited = reader.hotels !== 'all';
    const attachments = [];
    for (const hotelId of hotels.length === 1 ? own : [null, ...own]) {
      const report = await renderReport({ ...services, db }, { hotelId, ...month, language, isLimited });
      attachments.push({
        filename: report.fileName,
        content: Buffer.from(report.bytes),
        contentType: report.mediaType,
      });
    }

    const writer = await readWriter({ ...services, db }, language);
    const { t, format, link } = writer;
    const values = {
      month: format.month(month),
      hotel: oneLine(first.name),
      hotels: hotels.length,
    };
    const scope = hotels.length === 1 ? 'one' : own.length > 0 ? 'each' : 'overview';
    return {
      subject: t('monthlyMail.subject', values),
      text: mailText(
        [[t(`monthlyMail.text.${scope}`, values), link('/dashboard')]],
        subscriberFooter(writer),
      ),
      attachments,
    };
  },
});
