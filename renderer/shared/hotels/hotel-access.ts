import type { TFunction } from 'i18next';
import { ALL_HOTELS } from '#contract/calls/users.ts';

/** The entries of a user's `property_rights`: `['all']`, or hotel codes. */
export function accessEntries(propertyRights: string | null | undefined): string[] {
  const entries = (propertyRights ?? '').split(',').map((entry) => entry.trim());
  return entries.some((entry) => entry.toLowerCase() === ALL_HOTELS) ? [ALL_HOTELS] : entries.filter(Boolean);
}

/** Choosing `all` drops every hotel. Choosing a hotel drops `all`, and toggles that hotel. */
export function afterChoice(entries: string[], chosen: string): string[] {
  if (chosen === ALL_HOTELS) return [ALL_HOTELS];
  const others = entries.filter((entry) => entry !== ALL_HOTELS && entry !== chosen);
  return entries.includes(chosen) ? others : [...others, chosen];
}

/** Where a selection cannot be empty, both no hotel and every hotel mean `all`. */
export const collapsed = (entries: string[], every: string[]): string[] =>
  entries.length === 0 || every.every((entry) => entries.includes(entry)) ? [ALL_HOTELS] : entries;

export const describeAccess = (t: TFunction, propertyRights: string): string =>
  accessEntries(propertyRights)
    .map((entry) => (entry === ALL_HOTELS ? t('hotels.all') : entry))
    .join(', ');
