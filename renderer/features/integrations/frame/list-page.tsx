import type { Key, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import type { PagedList } from '#renderer/shared/table/use-paged-list.ts';
import { SyncNotice } from '../sync/sync-notice.tsx';
import { usePlace } from './place.ts';
import { RefreshButton } from './refresh-button.tsx';
import { SourcePage } from './source-page.tsx';

interface Props<Row> {
  list: PagedList<Row>;
  description: string;
  /** The row's place in the list unless given, which is enough for rows that hold no state. */
  rowKey?: (row: Row, index: number) => Key;
  /** Makes the footer count sites, not what the page is named after. */
  rowsAreSites?: boolean;
  /** "No data found" unless given. */
  emptyTitle?: string;
  /** What an admin does to fill the list. "Configure and sync" unless given. */
  emptyHint?: string;
  /** Replaces that while a filter is on. */
  filterHint?: string;
  actions?: ReactNode;
  /** Shown above the table. */
  children?: ReactNode;
}

const byPlace = (_row: unknown, index: number) => index;

/** A page that lists what a source supplied, with search and refresh. */
export function ListPage<Row>({ list, rowKey = byPlace, ...props }: Props<Row>) {
  const { t } = useTranslation();
  const can = useCan();
  const { source, page } = usePlace();
  const label = t(`integrations.pages.${page}`);
  const emptyHint = can('settings.edit')
    ? (props.emptyHint ?? t('integrations.noDataHint'))
    : t('integrations.noDataForYourHotels');
  const actions = (
    <>
      {props.actions}
      <SearchBox label={t('common.search')} onSearch={list.setSearch} />
      <RefreshButton />
    </>
  );

  return (
    <SourcePage description={props.description} actions={actions}>
      <SyncNotice />
      {props.children}
      <PagedTable
        list={list}
        label={label}
        itemType={props.rowsAreSites ? t('integrations.pages.sites') : label}
        exportAs={`${t(`sources.${source}`)} ${label}`}
        rowKey={rowKey}
        empty={{
          title: props.emptyTitle ?? t('integrations.noData'),
          hint: props.filterHint ?? emptyHint,
        }}
      />
    </SourcePage>
  );
}
