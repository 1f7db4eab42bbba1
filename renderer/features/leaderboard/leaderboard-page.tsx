import { Card, Group, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { getLeaderboard, type HotelSize } from '#contract/calls/leaderboard.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { FittedCard } from '#renderer/shared/components/fitted-card.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { monthName } from '#renderer/shared/format.ts';
import { hotelState, useChosenHotel } from '#renderer/shared/hotels/chosen-hotel.ts';
import { useChosenTag, withTag } from '#renderer/shared/hotels/chosen-tag.ts';
import { HotelSelect } from '#renderer/shared/hotels/hotel-select.tsx';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { thisMonth } from '#renderer/shared/months.ts';
import { Change } from '#renderer/shared/scores/change.tsx';
import { MedalTally } from '#renderer/shared/scores/medal-tally.tsx';
import { evolutionOf, medalsOf, ranked, type RankedRow } from '#renderer/shared/scores/records.ts';
import { Score } from '#renderer/shared/scores/score.tsx';
import { type Period, PeriodChoice } from './period-choice.tsx';
import { RankingTable } from './ranking-table.tsx';
import { SizeChoice } from './size-choice.tsx';

function ChosenStanding({
  row,
  total,
  size,
  tag,
  period,
}: {
  row: RankedRow | undefined;
  total: number;
  size?: HotelSize;
  tag?: string;
  period: Period;
}) {
  const { t } = useTranslation();
  if (!row && tag) return <Text c="dimmed">{t('tagged.notRankedInTag')}</Text>;
  if (!row) return <Text c="dimmed">{size ? t('hotelSizes.notRanked') : t('leaderboard.notRanked')}</Text>;
  const name = period.mode === 'month' ? `${monthName(period.month)} ${period.year}` : period.year;
  return (
    <Group gap="xs" fz="lg" style={{ columnGap: '2rem' }}>
      <Text size="sm" c="dimmed">
        {t('leaderboard.meanOf', { period: name })}
      </Text>
      <Text inherit fw={600}>
        {t('leaderboard.placeOf', { rank: row.metric_rank, total })}
      </Text>
      <Group gap="xs">
        <Score value={row.metric_overall_score} />
        <Change value={evolutionOf(row)} unit="%" />
      </Group>
      <MedalTally medals={medalsOf(row)} size={22} />
    </Group>
  );
}

export function LeaderboardPage() {
  const { t } = useTranslation();
  const { tag, select: tagSelect } = useChosenTag();
  const { hotel, select, query: hotelsQuery } = useChosenHotel(tag);
  const [period, setPeriod] = useState<Period>({ ...thisMonth(), mode: 'month' });
  const [size, setSize] = useState<HotelSize>();
  const month = period.mode === 'month' ? period.month : undefined;
  const query = useCall(getLeaderboard, { query: { month, year: period.year, size, tag } });

  const rows = ranked(query.data?.leaderboard ?? []);
  const chosen = rows.find((row) => row.property_name === hotel?.name);

  return (
    <Page
      title={t('leaderboard.title')}
      description={size ? t('hotelSizes.about') : t('leaderboard.about')}
      back={{ to: withTag('/dashboard', hotel ? undefined : tag), state: hotelState(hotel) }}
      actions={<PeriodChoice period={period} onChange={setPeriod} />}
    >
      <Card padding="sm">
        <Loaded query={hotelsQuery}>
          {() => (
            <Group justify="space-between" gap="sm" pe="xs">
              <Group gap="sm">
                <HotelSelect {...select} />
                <TagSelect {...tagSelect} />
                <SizeChoice size={size} onChange={setSize} />
              </Group>
              {hotel && query.data && (
                <ChosenStanding row={chosen} total={rows.length} size={size} tag={tag} period={period} />
              )}
            </Group>
          )}
        </Loaded>
      </Card>
      <FittedCard>
        <Loaded query={query}>
          {() =>
            size && rows.length === 0 ? (
              <Empty title={t('hotelSizes.empty')} hint={t('hotelSizes.emptyHint')} />
            ) : (
              <RankingTable tag={tag} rows={rows} chosen={chosen} />
            )
          }
        </Loaded>
      </FittedCard>
    </Page>
  );
}
