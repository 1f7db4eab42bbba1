import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { AnswerOf } from '#contract/call.ts';
import type { listFindingGroups, listFindings } from '#contract/calls/findings.ts';
import type { FindingView } from '#contract/finding-view.ts';
import { pathOf, request } from '#renderer/shared/api/client.ts';
import { PAGE_SIZE } from '#renderer/shared/table/table-footer.tsx';

type ListCall = typeof listFindings | typeof listFindingGroups;

export interface Listing<C extends ListCall, Row> {
  call: C;
  rowsOf: (answer: AnswerOf<C>) => Row[];
  keyOf: (row: Row) => string | number;
}

/** The pages of a view that have been loaded so far, and the last answer. */
export function usePages<C extends ListCall, Row>(listing: Listing<C, Row>, view: FindingView) {
  const pathAt = (offset: number) => pathOf(listing.call, { query: { ...view, limit: PAGE_SIZE, offset } });
  const query = useInfiniteQuery({
    queryKey: ['call', pathAt(0), 'pages'],
    queryFn: ({ pageParam }) => request(listing.call, pathAt(pageParam)),
    initialPageParam: 0,
    getNextPageParam: (answer: AnswerOf<ListCall>, _, offset) =>
      offset + PAGE_SIZE < answer.total ? offset + PAGE_SIZE : undefined,
    placeholderData: keepPreviousData,
  });

  const pages = query.data?.pages as AnswerOf<C>[] | undefined;
  const data = useMemo(() => {
    const answer = pages?.at(-1);
    // A sync between two pages can push a row from one to the next.
    const rows = new Map(pages?.flatMap(listing.rowsOf).map((row) => [listing.keyOf(row), row]));
    return answer && { answer, rows: [...rows.values()] };
  }, [pages, listing]);

  return {
    data,
    error: query.error,
    dataUpdatedAt: query.dataUpdatedAt,
    refetch: query.refetch,
    /** The rows are still those of the view before. */
    isBehind: query.isPlaceholderData,
    isLoadingMore: query.isFetchingNextPage,
    // After a sync, the pages can end short of the total.
    loadMore: () => void (query.hasNextPage ? query.fetchNextPage() : query.refetch()),
  };
}
