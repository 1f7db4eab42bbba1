import { Group, SegmentedControl } from '@mantine/core';
import { IconRadar } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { Loading } from '#renderer/shared/components/states.tsx';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { ExpectedSourcesButton } from '#renderer/shared/sources/expected-sources-button.tsx';
import { useAddress, VIEWS } from './address.ts';
import { HeatMapView } from './heat-map-view.tsx';
import classes from './hotels.module.css';
import { SetupLink } from './setup-link.tsx';
import { ShowSelect } from './show-select.tsx';
import { TableView } from './table-view.tsx';
import { TrendActions } from './trends/trend-actions.tsx';

// The lists do not wait for the library that draws charts.
const TrendsView = lazy(() => import('./trends/trends-view.tsx'));

const VIEW_COMPONENTS = { table: TableView, 'heat-map': HeatMapView, trends: TrendsView };

export function HotelsPage() {
  const { t } = useTranslation();
  const address = useAddress();
  const { filters, change } = address;
  const hasTrends = useFeature('trends');
  const views = VIEWS.filter((each) => each !== 'trends' || hasTrends);
  const view = views.includes(address.view) ? address.view : VIEWS[0];
  const View = VIEW_COMPONENTS[view];
  if (!useFeature('hotels')) return <Navigate to="/dashboard" replace />;

  return (
    <Page
      title={t('navigation.hotels')}
      description={t(`hotelList.about.${view}`)}
      actions={
        view === 'trends' ? (
          <TrendActions />
        ) : (
          <>
            <SetupLink />
            <ExpectedSourcesButton leftSection={<IconRadar size={16} aria-hidden />}>
              {t('expectedSources.title')}
            </ExpectedSourcesButton>
          </>
        )
      }
    >
      <Group gap="xs" className={classes.filters}>
        <SegmentedControl
          aria-label={t('hotelList.view')}
          data={views.map((value) => ({ value, label: t(`hotelList.views.${value}`) }))}
          value={view}
          onChange={(chosen) => change({ view: chosen === VIEWS[0] ? null : chosen, sort: null })}
        />
        {view !== 'trends' && (
          <>
            <SearchBox
              key={address.visit}
              label={t('hotelList.search')}
              defaultValue={filters.search}
              onSearch={(search) => change({ search })}
            />
            <TagSelect value={filters.tag ?? null} onChange={(tag) => change({ tag })} />
            <ShowSelect address={address} />
          </>
        )}
      </Group>
      <Suspense fallback={<Loading />}>
        <View address={address} />
      </Suspense>
    </Page>
  );
}
