import { CLOSURE_FILTERS, listFindings } from '#contract/calls/findings.ts';
import type { FindingView } from '#contract/finding-view.ts';
import { pathOf } from '#renderer/shared/api/client.ts';
import type { Sorting } from '#renderer/shared/table/columns.ts';

/** Parameters to set, or with `undefined` to remove. */
export type ViewChange = { [Name in keyof FindingView]?: FindingView[Name] };

export interface ViewProps {
  view: FindingView;
  change: (change: ViewChange) => void;
}

/** The filters on how a finding closed go with the status that shows closed ones. */
export function changed(view: ViewChange, change: ViewChange): ViewChange {
  const next = { ...view, ...change };
  if (next.status === 'closed' || next.status === 'all') return next;
  return { ...next, ...Object.fromEntries(CLOSURE_FILTERS.map((name) => [name, undefined])) };
}

export const addressOf = (view: ViewChange) => pathOf(listFindings, { query: view });

export const queryStringOf = (view: ViewChange) => addressOf(view).split('?')[1] ?? '';

/** The same findings as a list, narrowed further. */
export const listAddress = (view: FindingView, filters: ViewChange) =>
  addressOf({ ...view, ...filters, by: undefined, sort: undefined });

const NOT_ABOUT_FINDINGS = new Set(['by', 'sort', 'tag', 'hotel']);

/** Whether it asks for anything but every open finding of its hotels. */
export const isFiltered = (view: FindingView) =>
  Object.entries(view).some(
    ([name, value]) =>
      !NOT_ABOUT_FINDINGS.has(name) && value !== '' && !(name === 'status' && value === 'open'),
  );

/** For a table whose columns are named as its call's sorts. */
export const sortingOf = ({ view, change }: ViewProps, byDefault: FindingView['sort']): Sorting => ({
  sort: view.sort ?? byDefault,
  setSort: (sort) => change({ sort: sort as FindingView['sort'] }),
  canSort: () => true,
});
