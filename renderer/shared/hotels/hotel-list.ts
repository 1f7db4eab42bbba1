import { listDashboardProperties } from '#contract/calls/dashboard.ts';
import { listProperties, type Property } from '#contract/calls/properties.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { useMe } from '../api/me.ts';
import { useFeature } from '../api/meta.ts';
import { hotelsOf, useCan } from '../api/permissions.ts';
import { useCall } from '../api/use-call.ts';

function useHotels(includesHidden: boolean) {
  const listed = useCall(listDashboardProperties, undefined, { enabled: !includesHidden });
  const all = useCall(listProperties, undefined, { enabled: includesHidden });
  return includesHidden ? all : listed;
}

function useSeesHidden() {
  const me = useMe();
  return useCan()('data.read') && hotelsOf(me).includes(ALL_HOTELS);
}

/** The hotels that the user is offered. Hidden ones are only added for those who read the data of all hotels. */
export const useHotelList = ({ withHidden }: { withHidden: boolean }) =>
  useHotels(useSeesHidden() && withHidden);

/**
 * The hotels to choose from. If one is asked for and `find` misses it there, it may be a hidden one. Where there are
 * findings, those lead anyone to such a hotel that is within their rights.
 */
export function useAskedHotel(isAsked: boolean, find: (hotels: Property[]) => Property | undefined) {
  const [seesHidden, hasFindings] = [useSeesHidden(), useFeature('findings')];
  const listed = useHotels(false).data?.properties;
  const isMissed = isAsked && listed !== undefined && !find(listed);
  const query = useHotels(isMissed && (seesHidden || hasFindings));
  return { query, asked: find(query.data?.properties ?? []) };
}
