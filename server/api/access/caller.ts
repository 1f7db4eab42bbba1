import { sql, type Expression } from 'kysely';
import type { Language } from '#contract/fields.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** The hotels in someone's `property_rights`, by id. */
export type HotelRights = 'all' | number[];

/** Who makes a call. It is read afresh for each one, so a change of rights holds at once. */
export interface Caller {
  userId: number;
  email: string;
  language: Language;
  isAdmin: boolean;
  hotels: HotelRights;
  token: { id: number; kind: 'session' | 'api'; readOnly: boolean; expiresAt: Date };
}

/** Finds whose token this is, and the hotel that the call names. The accounts layer provides it. */
export type Authenticate = (
  token: string,
  hotel?: number | string,
) => Promise<{ caller: Caller; hotelId: number | null } | undefined>;

type HasRights = Pick<Caller, 'hotels'>;

const maySee = ({ hotels }: HasRights, hotelId: number) => hotels === 'all' || hotels.includes(hotelId);

export function requireHotel(caller: HasRights, hotelId: number): void {
  if (!maySee(caller, hotelId)) throw new Refusal(403, 'not_your_hotel');
}

/** A condition that keeps the rows whose hotel id, in `column`, is among the caller's rights. */
export const withinRights = ({ hotels }: HasRights, column: string): Expression<boolean> =>
  hotels === 'all' ? sql<boolean>`true` : isAnyOf(column, hotels);

/** A condition on `properties` that keeps someone's own hotels. A hidden one counts only if their rights name it. */
export const amongChoices = ({ hotels }: HasRights): Expression<boolean> =>
  hotels === 'all' ? sql<boolean>`properties.is_visible` : isAnyOf('properties.id', hotels);
