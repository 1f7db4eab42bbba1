import { useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router-dom';
import { BLIND_SPOTS } from '#contract/calls/hotels.ts';
import { HOTEL_STATUSES } from '#contract/calls/properties.ts';

export const VIEWS = ['table', 'heat-map'] as const;
export const STATUS_CHOICES = [...HOTEL_STATUSES, 'all'] as const;

type Name = 'view' | 'tag' | 'search' | 'status' | 'lacks' | 'sort' | 'peers_by';

/** Changes when a link or Back brings another address, but not when the screen edits its own. */
function useVisit() {
  const { key } = useLocation();
  const [visit, setVisit] = useState(key);
  if (useNavigationType() !== NavigationType.Replace && visit !== key) setVisit(key);
  return visit;
}

/** All that the screen shows is in its address, under the names of the call's parameters. */
export function useAddress() {
  const [params, setParams] = useSearchParams();
  const visit = useVisit();
  const text = (name: Name) => params.get(name) || undefined;
  const oneOf = <Value>(name: Name, values: readonly Value[]) => values.find((value) => value === text(name));

  function change(changes: Partial<Record<Name, string | null>>) {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParams(next, { replace: true });
  }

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
    visit,
    change,
  };
}

export type Address = ReturnType<typeof useAddress>;
export type Filters = Address['filters'];
