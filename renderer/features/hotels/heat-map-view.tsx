import { Group, Select } from '@mantine/core';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { getHeatMap } from '#contract/calls/hotels.ts';
import { sourceNames } from '#renderer/shared/sources/source-names.ts';
import { TableFooter } from '#renderer/shared/table/table-footer.tsx';
import type { Address } from './address.ts';
import { exportedHeatColumns } from './exported-columns.ts';
import { HeatLegend } from './heat-cell.tsx';
import { HeatMap } from './heat-map.tsx';
import { heatParts } from './heat-parts.ts';
import { useHotelPages } from './use-hotel-pages.ts';
import { ViewCard } from './view-card.tsx';

export function HeatMapView({
  address: { filters, sort = 'overall', source, change },
}: {
  address: Address;
}) {
  const { t } = useTranslation();
  const { query, pagingOf, loadAll } = useHotelPages(getHeatMap, { ...filters, sort });
  const parts = useMemo(() => heatParts(query.data?.categories ?? []), [query.data]);
  const part = parts.find(({ sources }) => sources.some((each) => each === source)) ?? parts[0];

  const controls = (
    <Group gap="xs">
      {parts.length > 1 && (
        <Select
          aria-label={t('heatMap.part')}
          size="xs"
          w={260}
          data={parts.map(({ sources }) => ({ value: sources[0], label: sourceNames(sources) }))}
          value={part?.sources[0]}
          onChange={(first) => change({ source: first })}
        />
      )}
      <HeatLegend />
    </Group>
  );

  return (
    <ViewCard query={query} filters={filters} controls={controls}>
      {(answer) => (
        <>
          <HeatMap
            {...answer}
            part={part}
            tag={filters.tag}
            sorting={{ sort, setSort: (next) => change({ sort: next }) }}
          />
          <TableFooter
            table={{
              name: t('hotelList.views.heat-map'),
              columns: exportedHeatColumns(t, answer.categories),
              loadAll: () => loadAll().then(({ hotels, total }) => ({ rows: hotels, total })),
            }}
            paging={pagingOf(answer)}
          />
        </>
      )}
    </ViewCard>
  );
}
