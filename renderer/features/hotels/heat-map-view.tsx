import { useTranslation } from 'react-i18next';
import { getHeatMap } from '#contract/calls/hotels.ts';
import { TableFooter } from '#renderer/shared/table/table-footer.tsx';
import type { Address } from './address.ts';
import { exportedHeatColumns } from './exported-columns.ts';
import { HeatLegend } from './heat-cell.tsx';
import { HeatMap } from './heat-map.tsx';
import { useHotelPages } from './use-hotel-pages.ts';
import { ViewCard } from './view-card.tsx';

export function HeatMapView({ address: { filters, sort = 'overall', change } }: { address: Address }) {
  const { t } = useTranslation();
  const { query, pagingOf, loadAll } = useHotelPages(getHeatMap, { ...filters, sort });
  return (
    <ViewCard query={query} filters={filters} controls={<HeatLegend />}>
      {(answer) => (
        <>
          <HeatMap
            {...answer}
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
