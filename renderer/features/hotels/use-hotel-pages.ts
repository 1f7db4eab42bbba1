import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { getHeatMap, listHotels } from '#contract/calls/hotels.ts';
import { pathOf, request, type UntypedInput } from '#renderer/shared/api/client.ts';
import { callQuery } from '#renderer/shared/api/use-call.ts';
import type { Paging } from '#renderer/shared/table/table-footer.tsx';

/** Most groups fit on one page. */
const PAGE_SIZE = 200;

/** The first pages of either view. Loading more reloads them all, so that the rows agree. */
export function useHotelPages<C extends typeof listHotels | typeof getHeatMap>(
  call: C,
  asked: NonNullable<UntypedInput['query']>,
) {
  const { t } = useTranslation();
  const parameters = { ...asked, search_in: asked.search && 'all' };
  const whole = pathOf(call, { query: parameters });
  const [loaded, setLoaded] = useState({ whole, limit: PAGE_SIZE });
  const limit = loaded.whole === whole ? loaded.limit : PAGE_SIZE;
  const query = useQuery({
    ...callQuery(call, { query: { ...parameters, limit } }),
    placeholderData: keepPreviousData,
  });

  const pagingOf = ({ hotels, total }: { hotels: unknown[]; total: number }): Paging => ({
    shown: hotels.length,
    total,
    itemType: t('navigation.hotels'),
    pageSize: PAGE_SIZE,
    loading: query.isPlaceholderData,
    onLoadMore: () => setLoaded({ whole, limit: limit + PAGE_SIZE }),
  });

  return { query, pagingOf, loadAll: () => request(call, whole) };
}
