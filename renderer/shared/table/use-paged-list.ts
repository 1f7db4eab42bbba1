import { infiniteQueryOptions, keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { z } from 'zod';
import type { AnswerOf, Call } from '#contract/call.ts';
import { pathOf, request, type SentQuery, type UntypedInput } from '../api/client.ts';
import { useFeature } from '../api/meta.ts';
import { queryClient } from '../api/query-client.ts';
import type { Loadable } from '../components/states.tsx';
import { matchesSearch } from '../search.ts';
import { type Column, type Sort, type Sorting, sortRows } from './columns.ts';
import type { Exportable } from './export-table.ts';
import { PAGE_SIZE } from './table-footer.tsx';

interface Options<C extends Call, Row> {
  call: C;
  params?: UntypedInput['params'];
  /** Filters beside the paging parameters. */
  query?: SentQuery<C>;
  rows: (answer: AnswerOf<C>) => Row[];
  columns: Column<Row>[];
  pageSize?: number;
  /** For a screen that holds the search and the sort itself, as in its address. */
  view?: Pick<Sorting, 'sort' | 'setSort'> & { search: string };
}

export interface PagedList<Row, Answer = unknown> extends Loadable<{ rows: Row[]; total: number }> {
  /** The last page's, for what it says of the whole list. */
  answer?: Answer;
  /** The rows are still those of the filters before. */
  isBehind: boolean;
  columns: Column<Row>[];
  pageSize: number;
  sorting: Sorting;
  search: string;
  setSearch: (search: string) => void;
  isFetching: boolean;
  isLoadingMore: boolean;
  loadMore: () => void;
  loadAll: Exportable<Row>['loadAll'];
}

/** The most rows that a list call gives at once. */
const LARGEST_PAGE = 10_000;

const accepts = (call: Call, name: string, value: unknown) =>
  (call.query?.shape[name] as z.ZodType | undefined)?.safeParse(value).success ?? false;

const textsOf = <Row>(row: Row, columns: Column<Row>[]) =>
  columns
    .flatMap(({ value, exported }) => [value?.(row), exported?.(row)])
    .filter((cell) => typeof cell === 'string');

/** A list that is searched, sorted and paged: by the server where it can, else here, from the whole list. */
export function usePagedList<C extends Call, Row>(options: Options<C, Row>): PagedList<Row, AnswerOf<C>> {
  const { call, columns, pageSize = PAGE_SIZE } = options;
  const serverPages = useFeature('paging') && accepts(call, 'limit', pageSize);
  const [ownView, setView] = useState({
    search: '',
    sort: undefined as Sort,
    limit: pageSize,
  });
  const { search, sort, limit } = { ...ownView, ...options.view };
  const setOwnSort = (sort: Sort) => setView((view) => ({ ...view, sort, limit: pageSize }));

  const filters = options.query as UntypedInput['query'];
  const pathAt = (search: string, offset: number, limit = pageSize) =>
    pathOf(call, {
      params: options.params,
      query: serverPages ? { ...filters, search, search_in: search && 'all', sort, limit, offset } : filters,
    });

  async function loadPage(search: string, offset: number, limit?: number) {
    const answer = await request(call, pathAt(search, offset, limit));
    const rows = options.rows(answer);
    return { answer, rows, total: (answer as { total?: number }).total ?? rows.length };
  }

  const queryOf = (search: string) =>
    infiniteQueryOptions({
      queryKey: ['call', pathAt(search, 0), 'pages'],
      queryFn: ({ pageParam }) => loadPage(search, pageParam),
      initialPageParam: 0,
      getNextPageParam: ({ total }, _, offset) => (offset + pageSize < total ? offset + pageSize : undefined),
    });
  const query = useInfiniteQuery({ ...queryOf(search), placeholderData: keepPreviousData });

  function setSearch(search: string) {
    // The server searches while the page draws the letter.
    if (serverPages) void queryClient.prefetchInfiniteQuery(queryOf(search));
    setView((view) => ({ ...view, search, limit: pageSize }));
  }

  function shownOf(pages: { rows: Row[]; total: number }[], limit: number) {
    const rows = pages.flatMap((page) => page.rows);
    if (serverPages) return { rows, total: pages.at(-1)?.total ?? 0 };
    const matches = search ? rows.filter((row) => matchesSearch(search, textsOf(row, columns))) : rows;
    return { rows: sortRows(matches, columns, sort).slice(0, limit), total: matches.length };
  }

  async function loadAll(most: number) {
    const first = await loadPage(search, 0, LARGEST_PAGE);
    const pages = [first];
    const end = serverPages ? Math.min(first.total, most) : 0;
    for (let offset = LARGEST_PAGE; offset < end; offset += LARGEST_PAGE) {
      pages.push(await loadPage(search, offset, LARGEST_PAGE));
    }
    return shownOf(pages, most);
  }

  return {
    data: query.data && shownOf(query.data.pages, limit),
    answer: query.data?.pages.at(-1)?.answer,
    isBehind: query.isPlaceholderData,
    loadAll,
    error: query.error,
    dataUpdatedAt: query.dataUpdatedAt,
    refetch: query.refetch,
    isFetching: query.isFetching,
    isLoadingMore: query.isFetchingNextPage,
    columns,
    pageSize,
    search,
    setSearch,
    sorting: {
      sort,
      setSort: options.view?.setSort ?? setOwnSort,
      canSort: (key) => !serverPages || accepts(call, 'sort', key),
    },
    loadMore: () => {
      if (serverPages) void query.fetchNextPage();
      else setView((view) => ({ ...view, limit: view.limit + pageSize }));
    },
  };
}
