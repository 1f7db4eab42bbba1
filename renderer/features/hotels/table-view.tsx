import { Button, Group, Select } from '@mantine/core';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { type HotelRow, listHotels } from '#contract/calls/hotels.ts';
import { listTags } from '#contract/calls/tags.ts';
import { inSourceOrder } from '#contract/catalogue/index.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { BareTable } from '#renderer/shared/table/data-table.tsx';
import { TableFooter } from '#renderer/shared/table/table-footer.tsx';
import type { Address } from './address.ts';
import { exportedColumns } from './exported-columns.ts';
import classes from './hotels.module.css';
import { SourceLegend } from './source-marks.tsx';
import { tableColumns } from './table-columns.tsx';
import { useHotelPages } from './use-hotel-pages.ts';
import { ViewCard } from './view-card.tsx';

const WORST_FIRST = 'worst';

const sortIn = (text?: string) => listHotels.query.shape.sort.safeParse(text).data;

const sourcesOf = ({ hotels }: { hotels: HotelRow[] }) =>
  inSourceOrder(hotels.flatMap(({ sources }) => sources.map(({ source }) => source)));

/** The tags' names. The one with the most values leads, as it gives the closest peers. */
function useTagNames() {
  const tags = useCall(listTags).data?.tags;
  return useMemo(() => {
    const names = tags?.map(({ name }) => name) ?? [];
    const valuesOf = (name: string) => names.filter((each) => each === name).length;
    return [...new Set(names)].toSorted((a, b) => valuesOf(b) - valuesOf(a));
  }, [tags]);
}

export function TableView({ address }: { address: Address }) {
  const { t } = useTranslation();
  const { filters, change } = address;
  const tagNames = useTagNames();
  const peersBy = tagNames.find((name) => name === address.peersBy) ?? tagNames[0];
  const sort = sortIn(address.sort) ?? WORST_FIRST;
  const { query, pagingOf, loadAll } = useHotelPages(listHotels, { ...filters, sort, peers_by: peersBy });
  const columns = useMemo(() => tableColumns(t, peersBy), [t, peersBy]);

  const controls = (
    <Group gap="xs">
      <Button
        variant={sort === WORST_FIRST ? 'light' : 'default'}
        size="xs"
        aria-pressed={sort === WORST_FIRST}
        title={t('hotelList.worstFirstHint')}
        onClick={() => change({ sort: null })}
      >
        {t('hotelList.worstFirst')}
      </Button>
      {peersBy && (
        <Select
          aria-label={t('hotelList.peers.choose')}
          size="xs"
          w={170}
          data={tagNames.map((name) => ({ value: name, label: t('hotelList.peers.by', { name }) }))}
          value={peersBy}
          onChange={(name) => change({ peers_by: name })}
          allowDeselect={false}
        />
      )}
    </Group>
  );

  return (
    <ViewCard query={query} filters={filters} controls={controls}>
      {(answer) => (
        <>
          <div className={classes.list}>
            <BareTable
              label={t('navigation.hotels')}
              columns={columns}
              rows={answer.hotels}
              rowKey={({ pid }) => pid}
              sorting={{
                sort,
                setSort: (next) => change({ sort: next }),
                canSort: (key) => sortIn(key) !== undefined,
              }}
            />
          </div>
          <SourceLegend sources={sourcesOf(answer)} />
          <TableFooter
            table={{
              name: t('navigation.hotels'),
              columns: exportedColumns(t, sourcesOf(answer), tagNames, peersBy),
              loadAll: () => loadAll().then(({ hotels, total }) => ({ rows: hotels, total })),
            }}
            paging={pagingOf(answer)}
          />
        </>
      )}
    </ViewCard>
  );
}
