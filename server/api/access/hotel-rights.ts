import { sql, type Expression } from 'kysely';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** Hotels by id, or every hotel, present and future. */
export type HotelRights = 'all' | number[];

export const covers = (held: HotelRights, wanted: HotelRights) =>
  held === 'all' || (wanted !== 'all' && wanted.every((id) => held.includes(id)));

export const unionOf = (...all: HotelRights[]): HotelRights =>
  all.every((hotels) => hotels !== 'all') ? [...new Set(all.flat())] : 'all';

export function requireHotels(held: HotelRights, wanted: HotelRights): void {
  if (!covers(held, wanted)) throw new Refusal(403, wanted === 'all' ? 'needs_all_hotels' : 'not_your_hotel');
}

/** A condition that keeps the rows whose hotel id, in `column`, is one of these. */
export const isAmong = (column: string, hotels: HotelRights): Expression<boolean> =>
  hotels === 'all' ? sql<boolean>`true` : isAnyOf(column, hotels);

/** A condition on `properties` that drops a sold hotel, and a hidden one unless the user's own list or tags name it. */
export const isShownTo = ({ userId }: { userId: number }): Expression<boolean> => sql<boolean>`(
  properties.status <> 'sold'
  and (properties.is_visible or properties.id in (select property_id from granted_hotels where user_id = ${userId}))
)`;
