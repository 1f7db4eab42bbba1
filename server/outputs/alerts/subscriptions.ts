import { sql } from 'kysely';
import type { Subscription } from '#contract/calls/alerts.ts';
import { languageOf } from '#server/accounts/users/language.ts';
import { hasAccess, hotelRights } from '#server/accounts/users/rights.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Day } from '#server/platform/time/calendar.ts';

export type Subscriber = Pick<Caller, 'userId' | 'email' | 'language' | 'hotels'> & Subscription;

export const firstDayOfThisMonth = ({ clock, calendar }: Needs<'clock' | 'calendar'>): Day =>
  `${calendar.dayOf(clock.now()).slice(0, 'YYYY-MM'.length)}-01`;

type SubscriberNeeds = Needs<'db' | 'clock' | 'calendar'>;

const subscribersWithAccess = (services: SubscriberNeeds) =>
  services.db
    .selectFrom('subscriptions')
    .innerJoin('users', 'users.id', 'user_id')
    .where(hasAccess(services));

export async function readAlertSubscribers(services: SubscriberNeeds): Promise<number[]> {
  const rows = await subscribersWithAccess(services)
    .select('user_id')
    .where('wants_alerts', '=', true)
    .execute();
  return rows.map(({ user_id }) => user_id);
}

/** The subscriber's current state. Undefined for someone who never subscribed, or has no access. */
export async function findSubscriber(
  services: SubscriberNeeds,
  userId: number,
): Promise<Subscriber | undefined> {
  const row = await subscribersWithAccess(services)
    .select(['email', 'language', 'last_language', 'wants_alerts', 'next_report', hotelRights.as('hotels')])
    .where('users.id', '=', userId)
    .executeTakeFirst();
  if (!row) return undefined;
  return {
    userId,
    email: row.email,
    language: languageOf(row),
    hotels: row.hotels,
    alerts: row.wants_alerts,
    monthly_report: row.next_report !== null,
  };
}

export async function readSubscription(services: SubscriberNeeds, userId: number): Promise<Subscription> {
  const { alerts = false, monthly_report = false } = (await findSubscriber(services, userId)) ?? {};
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
