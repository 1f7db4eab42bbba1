import type { ComboboxParsedItem, OptionsFilter } from '@mantine/core';
import type { Property } from '#contract/calls/properties.ts';
import { matchesSearch } from '../search.ts';

export type Hotel = Pick<Property, 'pid' | 'code' | 'name' | 'status'>;

/** A sold hotel cannot be chosen, but is still named where it was chosen before. */
export const isOffered = ({ status }: Pick<Hotel, 'status'>) => status !== 'sold';

/** Finds a select's options by label or by hotel code, as the lists do. */
export function hotelFilter(codeOf: (value: string) => string | undefined): OptionsFilter {
  const matches = (option: ComboboxParsedItem, search: string) =>
    'value' in option && matchesSearch(search, [option.label, codeOf(option.value)]);
  return ({ options, search }) => options.filter((option) => matches(option, search));
}
