import { Card, Group, SimpleGrid } from '@mantine/core';
import { IconBuilding } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import { listDashboardProperties, listHotelMetrics } from '#contract/calls/dashboard.ts';
import type { Property } from '#contract/calls/properties.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { MonthSelect, YearSelect } from '#renderer/shared/components/period-selects.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { upperCase } from '#renderer/shared/format.ts';
import { hotelState, withCode, withPid } from '#renderer/shared/hotels/chosen-hotel.ts';
import { FixesLink } from '#renderer/shared/hotels/fixes-link.tsx';
import { FIRST_YEAR, thisMonth } from '#renderer/shared/months.ts';
import { FreshnessMarks, OverallMarks } from '#renderer/shared/scores/record-marks.tsx';
import type { ScoreKind } from '#renderer/shared/scores/records.ts';
import { CategoryWeightsTable } from '#renderer/shared/weights/category-weights-table.tsx';
import { FigureTables } from './figure-tables.tsx';
import { Tiles } from './tiles.tsx';

const WEIGHTED_SOURCES = ['sentinelOne', 'threatSpikeLabs', 'dnsFilter'] as const;

function WeightTables() {
  const { t } = useTranslation();
  return (
    <SimpleGrid cols={{ base: 1, md: 3 }} spacing="sm">
      {WEIGHTED_SOURCES.map((source) => (
        <Section key={source} title={t('details.weights', { source: t(`sources.${source}`) })}>
          <Card.Section px={4}>
            <CategoryWeightsTable source={source} />
          </Card.Section>
        </Section>
      ))}
    </SimpleGrid>
  );
}

interface Props {
  /** The way to a score's explanation, which is another feature's. */
  renderWhy: (hotel: Property, score: ScoreKind) => ReactNode;
}

function HotelDetails({ hotel, renderWhy }: Props & { hotel: Property }) {
  const { t } = useTranslation();
  const [{ year, month }, setMonth] = useState(thisMonth);
  const lastTwo = useFeature('dashboard-summary') ? { days: 2 } : undefined;
  const records = useCall(listHotelMetrics, { params: { pid: hotel.pid }, query: lastTwo });
  const latest = records.data?.metrics[0];

  return (
    <Page
      title={upperCase(`${hotel.name} ${t('dashboard.details')}`)}
      description={
        latest && (
          <Group gap={6} fz="xs">
            <FreshnessMarks metric={latest} />
            <OverallMarks metric={latest} />
          </Group>
        )
      }
      back={{ to: '/dashboard', state: hotelState(hotel) }}
      actions={
        <>
          <FixesLink hotel={hotel} />
          {latest && renderWhy(hotel, 'overall')}
          <MonthSelect value={month} onChange={(month) => setMonth({ year, month })} />
          <YearSelect from={FIRST_YEAR} value={year} onChange={(year) => setMonth({ year, month })} />
        </>
      }
    >
      <Loaded query={records}>
        {({ metrics }) => (
          <Tiles metrics={metrics} renderActions={(axis) => latest && renderWhy(hotel, axis)} />
        )}
      </Loaded>
      <FigureTables code={hotel.code} month={{ year, month }} />
      <WeightTables />
    </Page>
  );
}

function NoHotel() {
  const { t } = useTranslation();
  return (
    <Page title={upperCase(t('dashboard.details'))} back={{ to: '/dashboard' }}>
      <Empty icon={IconBuilding} title={t('details.noHotel')} hint={t('details.noHotelHint')} />
    </Page>
  );
}

export function Details({ renderWhy }: Props) {
  const [search] = useSearchParams();
  return (
    <Loaded query={useCall(listDashboardProperties)}>
      {({ properties }) => {
        const hotel =
          withPid(properties, search.get('propertyId')) ?? withCode(properties, search.get('propertyCode'));
        return hotel ? <HotelDetails hotel={hotel} renderWhy={renderWhy} /> : <NoHotel />;
      }}
    </Loaded>
  );
}
