import { sql } from 'kysely';
import type { Subscription } from '#contract/calls/alerts.ts';
import { languageOf } from '#server/accounts/users/language.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';

export type Subscriber = Pick<Caller, 'email' | 'language' | 'hotels'> & Subscription;

export const firstDayOfThisMonth = ({ clock, calendar }: Needs<'clock' | 'calendar'>): Day =>
  `${calendar.dayOf(clock.now()).slice(0, 'YYYY-MM'.length)}-01`;

const enabledSubscribers = (db: Database) =>
  db
    .selectFrom('subscriptions')
    .innerJoin('users', 'users.id', 'user_id')
    .where('is_active', '=', true)
    .where('deleted_at', 'is', null);

export async function readAlertSubscribers(db: Database): Promise<number[]> {
  const rows = await enabledSubscribers(db).select('user_id').where('wants_alerts', '=', true).execute();
  return rows.map(({ user_id }) => user_id);
}

/** As they are now. Absent for someone who never subscribed, or is disabled or deleted. */
export async function findSubscriber(db: Database, userId: number): Promise<Subscriber | undefined> {
  const row = await enabledSubscribers(db)
    .select(['email', 'language', 'last_language', 'has_all_hotels', 'wants_alerts', 'next_report'])
    .select(
      sql<number[]>`array(select property_id from user_hotels where user_id = users.id)`.as('hotel_ids'),
    )
    .where('users.id', '=', userId)
    .executeTakeFirst();
  if (!row) return undefined;
  return {
    email: row.email,
    language: languageOf(row),
    hotels: row.has_all_hotels ? 'all' : row.hotel_ids,
    alerts: row.wants_alerts,
    monthly_report: row.next_report !== null,
  };
}

export async function readSubscription(db: Database, userId: number): Promise<Subscription> {
  const { alerts = false, monthly_report = false } = (await findSubscriber(db, userId)) ?? {};
  return { alerts, monthly_report };
}

/** The first report is that of the month in which someone subscribes. */
export async function saveSubscription(
  services: Needs<'db' | 'clock' | 'calendar'>,
  userId: number,
  { alerts, monthly_report }: Partial<Subscription>,
): Promise<void> {
  await services.db
    .insertInto('subscriptions')
    .values({
      user_id: userId,
      wants_alerts: alerts ?? false,
      next_report: monthly_report ? firstDayOfThisMonth(services) : null,
    })
    .onConflict((conflict) =>
      conflict.column('user_id').doUpdateSet({
        wants_alerts: alerts ?? sql`subscriptions.wants_alerts`,
        next_report:
          monthly_report === false ? null : sql`coalesce(subscriptions.next_report, excluded.next_report)`,
      }),
    )
    .execute();
}
