import { Card, Group, SimpleGrid } from '@mantine/core';
import { IconBuilding } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import type { Property } from '#contract/calls/properties.ts';
import { SOURCES_WITH_CATEGORY_SCORES } from '#contract/calls/weights.ts';
import { catalogue } from '#contract/catalogue/index.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { MonthSelect, YearSelect } from '#renderer/shared/components/period-selects.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { useUrgent } from '#renderer/shared/findings/use-urgent.ts';
import { upperCase } from '#renderer/shared/format.ts';
import { hotelState, withCode, withPid } from '#renderer/shared/hotels/chosen-hotel.ts';
import { FixesLink } from '#renderer/shared/hotels/fixes-link.tsx';
import { useAskedHotel } from '#renderer/shared/hotels/hotel-list.ts';
import { FIRST_YEAR, thisMonth } from '#renderer/shared/months.ts';
import { FreshnessMarks, OverallMarks } from '#renderer/shared/scores/record-marks.tsx';
import type { ScoreKind } from '#renderer/shared/scores/records.ts';
import { CategoryWeightsTable } from '#renderer/shared/weights/category-weights-table.tsx';
import { FigureTables } from './figure-tables.tsx';
import { OwnWeights } from './own-weights.tsx';
import { Tiles } from './tiles.tsx';
import { useTileRecords } from './use-tile-records.ts';

/** Longest table first. */
const WEIGHTED_SOURCES = SOURCES_WITH_CATEGORY_SCORES.toSorted(
  (one, other) => catalogue[other].categories.length - catalogue[one].categories.length,
);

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
      <OwnWeights />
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
  const { query, metrics, isCurrent } = useTileRecords(hotel.pid, { year, month });
  const [latest] = metrics;
  const isDoubtful = Boolean(useUrgent(hotel).data?.total) && isCurrent;
  // An explanation opens on today's score.
  const why = (score: ScoreKind) => isCurrent && latest && renderWhy(hotel, score);

  return (
    <Page
      title={upperCase(t('details.title', { hotel: hotel.name }))}
      description={
        latest && (
          <Group gap={6} fz="xs" data-doubtful={isDoubtful || undefined}>
            <FreshnessMarks metric={latest} />
            <OverallMarks metric={latest} />
          </Group>
        )
      }
      back={{ to: '/dashboard', state: hotelState(hotel) }}
      actions={
        <>
          <FixesLink hotel={hotel} />
          {why('overall')}
          <MonthSelect value={month} onChange={(month) => setMonth({ year, month })} />
          <YearSelect from={FIRST_YEAR} value={year} onChange={(year) => setMonth({ year, month })} />
        </>
      }
    >
      <Loaded query={query}>
        {() => (
          <div data-doubtful={isDoubtful || undefined}>
            <Tiles metrics={metrics} renderActions={why} />
          </div>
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
  const { query, asked } = useAskedHotel(
    true,
    (hotels) => withPid(hotels, search.get('propertyId')) ?? withCode(hotels, search.get('propertyCode')),
  );
  return (
    <Loaded query={query}>
      {() => (asked ? <HotelDetails hotel={asked} renderWhy={renderWhy} /> : <NoHotel />)}
    </Loaded>
  );
}
