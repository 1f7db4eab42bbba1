import { useLocation, useNavigate, useSearchParams } from 'react-router-dom';
import type { Property } from '#contract/calls/properties.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { type Me, useMe } from '../api/me.ts';
import { hotelsOf } from '../api/permissions.ts';
import { withTag } from './chosen-tag.ts';
import { useAskedHotel } from './hotel-list.ts';

/** How the chosen hotel travels between screens, as navigation state. Null is the overall view. */
export interface HotelState {
  selectedProperty: number | null;
  selectedPropertyCode: string | null;
}

export const hotelState = (hotel: Pick<Property, 'pid' | 'code'> | null): HotelState => ({
  selectedProperty: hotel?.pid ?? null,
  selectedPropertyCode: hotel?.code ?? null,
});

export const withPid = (hotels: Property[], pid: number | string | null | undefined) =>
  hotels.find((hotel) => String(hotel.pid) === String(pid));

export const withCode = (hotels: Property[], code: string | null | undefined) =>
  hotels.find((hotel) => hotel.code.toLowerCase() === code?.toLowerCase());

/** The hotel of a user whose rights name just one. */
export function onlyOwnHotel(me: Me, hotels: Property[]) {
  const [code, ...others] = hotelsOf(me);
  return others.length === 0 && code !== ALL_HOTELS ? withCode(hotels, code) : undefined;
}

/** The hotel that an address names by `?hotel=`, or else by its navigation state. */
export const findAsked = (hotels: Property[], linkedPid: string | null, state?: Partial<HotelState> | null) =>
  linkedPid
    ? withPid(hotels, linkedPid)
    : (withPid(hotels, state?.selectedProperty) ?? withCode(hotels, state?.selectedPropertyCode));

/**
 * The hotel that a screen is about: the one in `?hotel=`, else in the navigation state, else the user's only one.
 * A choice is kept in the history entry, so it outlasts a reload and the browser's Back. It drops the address's query, but for `keptTag`.
 */
export function useChosenHotel(keptTag?: string) {
  const navigate = useNavigate();
  const state = useLocation().state as Partial<HotelState> | null;
  const [search] = useSearchParams();
  const me = useMe();
  const linkedPid = search.get('hotel');
  const { query, asked } = useAskedHotel(Boolean(linkedPid ?? state?.selectedProperty), (hotels) =>
    findAsked(hotels, linkedPid, state),
  );

  const hotels = query.data?.properties ?? [];
  const onlyOwn = onlyOwnHotel(me, hotels);
  const hotel = asked ?? onlyOwn ?? null;

  return {
    query,
    hotels,
    hotel,
    /** Whether a link names a hotel that this user cannot choose. */
    isUnavailable: Boolean(linkedPid && query.data && !asked),
    /** For a `HotelSelect`. */
    select: {
      hotels,
      value: hotel?.pid ?? null,
      withOverall: !onlyOwn,
      onChange: (chosen: Property | null) =>
        void navigate({ search: withTag('', keptTag) }, { replace: true, state: hotelState(chosen) }),
    },
  };
}
