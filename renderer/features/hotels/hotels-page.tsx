import { Group, SegmentedControl } from '@mantine/core';
import { IconRadar } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { ExpectedSourcesButton } from '#renderer/shared/sources/expected-sources-button.tsx';
import { useAddress, VIEWS } from './address.ts';
import { HeatMapView } from './heat-map-view.tsx';
import classes from './hotels.module.css';
import { SetupLink } from './setup-link.tsx';
import { ShowSelect } from './show-select.tsx';
import { TableView } from './table-view.tsx';

const VIEW_COMPONENTS = { table: TableView, 'heat-map': HeatMapView };

export function HotelsPage() {
  const { t } = useTranslation();
  const address = useAddress();
  const { view, filters, change } = address;
  const View = VIEW_COMPONENTS[view];
  if (!useFeature('hotels')) return <Navigate to="/dashboard" replace />;

  return (
    <Page
      title={t('navigation.hotels')}
      description={t(`hotelList.about.${view}`)}
      actions={
        <>
          <SetupLink />
          <ExpectedSourcesButton leftSection={<IconRadar size={16} aria-hidden />}>
            {t('expectedSources.title')}
          </ExpectedSourcesButton>
        </>
      }
    >
      <Group gap="xs" className={classes.filters}>
        <SegmentedControl
          aria-label={t('hotelList.view')}
          data={VIEWS.map((value) => ({ value, label: t(`hotelList.views.${value}`) }))}
          value={view}
          onChange={(chosen) => change({ view: chosen === VIEWS[0] ? null : chosen, sort: null })}
        />
        <SearchBox
          key={address.visit}
          label={t('hotelList.search')}
          defaultValue={filters.search}
          onSearch={(search) => change({ search })}
        />
        <TagSelect value={filters.tag ?? null} onChange={(tag) => change({ tag })} />
        <ShowSelect address={address} />
      </Group>
      <View address={address} />
    </Page>
  );
}
