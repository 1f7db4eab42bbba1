import { BLIND_SPOTS } from '#contract/calls/hotels.ts';
import { HOTEL_STATUSES } from '#contract/calls/properties.ts';
import { useAddressParameters } from '#renderer/shared/use-address-parameters.ts';

export const VIEWS = ['table', 'heat-map', 'trends'] as const;
export const STATUS_CHOICES = [...HOTEL_STATUSES, 'all'] as const;

type Name = 'view' | 'tag' | 'search' | 'status' | 'lacks' | 'sort' | 'peers_by' | 'source';

/** All that the screen shows is in its address, under the names of the call's parameters. */
export function useAddress() {
  const { text, oneOf, change, visit } = useAddressParameters<Name>();
  return {
    view: oneOf('view', VIEWS) ?? VIEWS[0],
    filters: {
      tag: text('tag'),
      search: text('search'),
      status: oneOf('status', STATUS_CHOICES),
      lacks: oneOf('lacks', BLIND_SPOTS),
    },
    sort: text('sort'),
    peersBy: text('peers_by'),
    /** The heat map shows the part that has this source. */
    source: text('source'),
    visit,
    change,
  };
}

export type Address = ReturnType<typeof useAddress>;
export type Filters = Address['filters'];
