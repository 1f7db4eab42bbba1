import { IconSearchOff } from '@tabler/icons-react';
import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { FittedCard } from '../components/fitted-card.tsx';
import { Empty, Loaded } from '../components/states.tsx';
import { BareTable, type TableProps } from './data-table.tsx';
import { TableFooter } from './table-footer.tsx';
import type { PagedList } from './use-paged-list.ts';

/** The footer of a paged list. `name` is that of its export. */
export function ListFooter<Row>({
  list,
  name,
  itemType,
}: {
  list: PagedList<Row>;
  name: string;
  itemType: string;
}) {
  const { data, columns, pageSize, isLoadingMore, loadMore, loadAll } = list;
  const counts = { shown: data?.rows.length ?? 0, total: data?.total ?? 0, pageSize };
  return (
    <TableFooter
      table={{ name, columns, loadAll }}
      paging={{ ...counts, itemType, loading: isLoadingMore, onLoadMore: loadMore }}
    />
  );
}

interface Props<Row> extends Pick<TableProps<Row>, 'label' | 'rowKey'> {
  list: PagedList<Row>;
  /** What the rows are, in the plural, for the footer. The label unless given. */
  itemType?: string;
  /** The name of its export. The label unless given. */
  exportAs?: string;
  /** Shown when there are no rows. After a search, its hint gives way to one about the search. */
  empty: ComponentProps<typeof Empty>;
}

/** A paged list as a card, in whichever state it is. */
export function PagedTable<Row>({
  list,
  label,
  itemType = label,
  exportAs = label,
  empty,
  ...table
}: Props<Row>) {
  const { t } = useTranslation();
  const noMatch = {
    title: empty.title,
    icon: IconSearchOff,
    hint: t('table.noMatch', { search: list.search }),
  };

  return (
    <FittedCard>
      <Loaded query={list}>
        {({ rows }) =>
          rows.length === 0 ? (
            <Empty {...(list.search ? noMatch : empty)} />
          ) : (
            <>
              <BareTable label={label} columns={list.columns} rows={rows} sorting={list.sorting} {...table} />
              <ListFooter list={list} name={exportAs} itemType={itemType} />
            </>
          )
        }
      </Loaded>
    </FittedCard>
  );
}
