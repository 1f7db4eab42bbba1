import type { ManualGroup, ManualSite } from '#contract/calls/manual-entries.ts';

export interface Cell {
  site: ManualSite;
  group: ManualGroup;
}

/** A group's entry in one of a hotel's records. A group can be named `constructor`. */
export const entryOf = <Value>(record: Record<string, Value> | undefined, group: string) =>
  record && Object.hasOwn(record, group) ? record[group] : undefined;

/** The id of a cell's control in the page. */
export const idOf = ({ site, group }: Cell) => `cell-${site.pid}-${group.pid}`;
