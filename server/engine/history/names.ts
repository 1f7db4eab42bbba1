// Hotels and users as they were at a past moment, such as `calendar.endOf(day)`.
import { sql, type Expression } from 'kysely';
import type { HotelStatus } from '#contract/calls/properties.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

/** A column's name with its table, such as `disputes.decided_by`, or an expression. */
type Id = string | Expression<number | null>;

const idOf = (id: Id) => (typeof id === 'string' ? sql.ref(id) : id);

const hotelAt = <Value>(field: 'name' | 'code' | 'status', id: Id, moment: Date) => sql<Value>`coalesce(
  (
    select former.${sql.ref(field)} from former_hotels former
    where former.property_id = ${idOf(id)} and former.until > ${moment} order by former.id limit 1
  ),
  (select present.${sql.ref(field)} from properties present where present.id = ${idOf(id)})
)`;

const userAt = (field: 'name' | 'email', id: Id, moment: Date) => sql<string | null>`(
  select known.${sql.ref(field)} from user_names known
  where known.user_id = ${idOf(id)} and (known.until is null or known.until > ${moment})
  order by known.nth limit 1
)`;

export const hotelNameAt = (id: Id, moment: Date) => hotelAt<string>('name', id, moment);

/** Of any user, deleted or not, whoever asks. Null for a null id. */
export const userNameAt = (id: Id, moment: Date) => userAt('name', id, moment);
export const userEmailAt = (id: Id, moment: Date) => userAt('email', id, moment);

export interface PastHotel {
  id: number;
  code: string;
  name: string;
}

/** The hotels that the group had at some time in a period, as they were called at its end, by id. */
export function hotelsInPeriod(db: Database, calendar: Calendar, period: Period): Promise<PastHotel[]> {
  const [start, end] = [calendar.startOf(period.first), calendar.endOf(period.last)];
  const hasDay = (table: 'daily_records' | 'unscored_days', condition: Expression<unknown>) =>
    sql`exists (select from ${sql.table(table)} where property_id = properties.id and ${condition})`;
  const byThen = sql`day <= ${period.last}`;
  const wasOwnedAt = (moment: Date) =>
    sql`${hotelAt<HotelStatus>('status', 'properties.id', moment)} <> 'sold'`;

  return (
    db
      .selectFrom('properties')
      .select([
        'id',
        hotelAt<string>('code', 'properties.id', end).as('code'),
        hotelNameAt('properties.id', end).as('name'),
      ])
      .where(
        sql<boolean>`(
          created_at <= ${end} or ${hasDay('daily_records', byThen)} or ${hasDay('unscored_days', byThen)}
        )`,
      )
      // A sale from before statuses were kept has no date, but the days on which the hotel counted tell.
      .where(
        sql<boolean>`(
          ${wasOwnedAt(start)} or ${wasOwnedAt(end)}
          or ${hasDay('daily_records', sql`${within(period)} and rank > 0`)}
          or ${hasDay('unscored_days', sql`${within(period)} and counted`)}
        )`,
      )
      .orderBy('id')
      .execute()
  );
}
