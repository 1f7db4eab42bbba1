// The one place that says whether a user has access, and to which hotels. All are for queries over `users`.
import { sql, type Expression } from 'kysely';
import type { HotelRights } from '#server/api/access/hotel-rights.ts';
import type { TagRights } from '#server/api/access/tag-rights.ts';
import type { Needs } from '#server/platform/services.ts';
import type { Day } from '#server/platform/time/calendar.ts';

export const hasAccessOn = (day: Day | Expression<Day>) => sql<boolean>`(
  users.is_active and users.deleted_at is null
  and (users.access_ends_on is null or users.access_ends_on >= ${day})
)`;

export const hasAccess = ({ clock, calendar }: Needs<'clock' | 'calendar'>) =>
  hasAccessOn(calendar.dayOf(clock.now()));

/** An admin has the whole group, whatever their list of hotels. */
export const hotelRights = sql<HotelRights>`(
  case when users.role = 'admin' or users.has_all_hotels then '"all"'::jsonb
  else to_jsonb(array(select property_id from granted_hotels where user_id = users.id order by 1)) end
)`;

export const ownTags = sql<
  string[]
>`array(select tag from user_tags where user_id = users.id order by tag collate "C")`;

export const tagRights = sql<TagRights>`(
  case when users.role = 'admin' or users.has_all_hotels then '"all"'::jsonb else to_jsonb(${ownTags}) end
)`;

/** Whether the user has the hotel whose id is in `column`. */
export const hasHotel = (column: string) =>
  sql<boolean>`(${hotelRights} = '"all"' or ${hotelRights} @> to_jsonb(${sql.ref(column)}))`;
