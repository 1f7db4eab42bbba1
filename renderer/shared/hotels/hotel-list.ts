import { listDashboardProperties } from '#contract/calls/dashboard.ts';
import { listProperties, type Property } from '#contract/calls/properties.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { useMe } from '../api/me.ts';
import { hotelsOf, useCan } from '../api/permissions.ts';
import { useCall } from '../api/use-call.ts';

/** The hotels that the user can open. Hidden ones are only added for those who read the data of all hotels. */
export function useHotelList({ withHidden }: { withHidden: boolean }) {
  const me = useMe();
  const can = useCan();
  const seesHidden = withHidden && can('data.read') && hotelsOf(me).includes(ALL_HOTELS);
  const listed = useCall(listDashboardProperties, undefined, { enabled: !seesHidden });
  const all = useCall(listProperties, undefined, { enabled: seesHidden });
  return seesHidden ? all : listed;
}

/** The hotels to choose from. If one is asked for and `find` misses it there, it may be a hidden one. */
export function useAskedHotel(isAsked: boolean, find: (hotels: Property[]) => Property | undefined) {
  const listed = useHotelList({ withHidden: false }).data?.properties;
  const query = useHotelList({ withHidden: isAsked && listed !== undefined && !find(listed) });
  return { query, asked: find(query.data?.properties ?? []) };
}
