import { Card } from '@mantine/core';
import { IconSearchOff } from '@tabler/icons-react';
import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { Empty, Loaded } from '../components/states.tsx';
import { DataTable, type DataTableProps } from './data-table.tsx';
import { LoadMore } from './load-more.tsx';
import type { PagedList } from './use-paged-list.ts';

/** What is left of the window below a page's heading, keeping the footer in view. */
const BELOW_PAGE_HEADING = 'max(20rem, 100dvh - 12rem)';

interface Props<Row> extends Pick<DataTableProps<Row>, 'label' | 'rowKey' | 'maxHeight'> {
  list: PagedList<Row>;
  /** What the rows are, in the plural, for the footer. The label unless given. */
  itemType?: string;
  /** Shown when there are no rows. After a search, its hint gives way to one about the search. */
  empty: ComponentProps<typeof Empty>;
}

/** A paged list as a card, in whichever state it is. */
export function PagedTable<Row>({ list, label, itemType = label, empty, ...table }: Props<Row>) {
  const { t } = useTranslation();
  const noMatch = {
    title: empty.title,
    icon: IconSearchOff,
    hint: t('table.noMatch', { search: list.search }),
  };

  return (
    <Card padding={0}>
      <Loaded query={list}>
        {({ rows, total }) =>
          rows.length === 0 ? (
            <Empty {...(list.search ? noMatch : empty)} />
          ) : (
            <>
              <DataTable
                label={label}
                columns={list.columns}
                rows={rows}
                sorting={list.sorting}
                maxHeight={BELOW_PAGE_HEADING}
                {...table}
              />
              <LoadMore
                shown={rows.length}
                total={total}
                itemType={itemType}
                pageSize={list.pageSize}
                loading={list.isLoadingMore}
                onLoadMore={list.loadMore}
              />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
