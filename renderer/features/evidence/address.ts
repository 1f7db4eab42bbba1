import { thisMonth } from '#renderer/shared/months.ts';
import { periodBefore } from '#renderer/shared/periods.ts';
import { useAddressParameters } from '#renderer/shared/use-address-parameters.ts';

/**
 * All that the screen shows is in its address, under the names of the call's parameters. What is amiss there is sent as
 * it is and refused, since without it the evidence would be of other days or hotels than were asked for.
 */
export function useAddress() {
  const { text, change, visit } = useAddressParameters<'from' | 'to' | 'tag' | 'propertyPids' | 'search'>();
  const [from, to] = [text('from'), text('to')];
  const days = from || to ? { from, to } : periodBefore(thisMonth(), 'months').days;
  return {
    query: { ...days, tag: text('tag'), propertyPids: text('propertyPids') },
    chosen: text('propertyPids')?.split(',') ?? [],
    search: text('search') ?? '',
    visit,
    change,
  };
}

export type Address = ReturnType<typeof useAddress>;
