import { Alert, Card, Group, Text } from '@mantine/core';
import { IconEyeOff } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { getLeaderboard, LEADERS, type HotelSize } from '#contract/calls/leaderboard.ts';
import { listLeagues } from '#contract/calls/leagues.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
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
import { evolutionOf, medalsOf, type RankedRow } from '#renderer/shared/scores/records.ts';
import { Score } from '#renderer/shared/scores/score.tsx';
import { LeagueChoice } from './league-choice.tsx';
import { LeagueSummary } from './league-summary.tsx';
import { type Period, PeriodChoice } from './period-choice.tsx';
import { placesOf, rankInLeague, type Places } from './places.ts';
import { RankingTable } from './ranking-table.tsx';
import { SizeChoice } from './size-choice.tsx';

function ChosenStanding({
  row,
  places: { rows, total },
  size,
  tag,
  league,
  period,
}: {
  row: RankedRow | undefined;
  places: Places;
  size?: HotelSize;
  tag?: string;
  league?: number;
  period: Period;
}) {
  const { t } = useTranslation();
  if (!row && league) return <Text c="dimmed">{t('leagues.notRanked')}</Text>;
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
      {row.league && !league && (
        <Text inherit>{t('leagues.place', { rank: rankInLeague(row, rows), number: row.league })}</Text>
      )}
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
  const [chosenSize, setSize] = useState<HotelSize>();
  const [chosenLeague, setLeague] = useState<number>();
  const month = period.mode === 'month' ? period.month : undefined;
  const showsLeagues = useFeature('leagues') && month !== undefined;
  const leaguesQuery = useCall(
    listLeagues,
    { query: { month, year: period.year } },
    { enabled: showsLeagues },
  );
  const leagues = leaguesQuery.data?.leagues ?? [];
  // Leagues and sizes answer the same question, so a month that has leagues offers only those.
  const isDivided = leagues.length > 1;
  const size = isDivided ? undefined : chosenSize;
  const league = isDivided ? leagues.find(({ number }) => number === chosenLeague)?.number : undefined;
  const query = useCall(getLeaderboard, { query: { month, year: period.year, size, tag } });

  const places = placesOf(query.data ?? { leaderboard: [] }, league);
  const { rows, total } = places;
  const chosen = rows.find((row) => row.property_name === hotel?.name);

  return (
    <Page
      title={t('leaderboard.title')}
      description={size ? t('hotelSizes.about') : t(isDivided ? 'leagues.about' : 'leaderboard.about')}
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
                {isDivided ? (
                  <LeagueChoice leagues={leagues} league={league} onChange={setLeague} />
                ) : (
                  <SizeChoice size={size} onChange={setSize} />
                )}
              </Group>
              {hotel && query.data && (
                <ChosenStanding
                  row={chosen}
                  places={places}
                  size={size}
                  tag={tag}
                  league={league}
                  period={period}
                />
              )}
            </Group>
          )}
        </Loaded>
      </Card>
      {showsLeagues && <LeagueSummary query={leaguesQuery} rows={rows} />}
      {rows.length < total && (
        <Alert role="note" flex="none" py={8} icon={<IconEyeOff size={18} aria-hidden />}>
          {t(isDivided ? 'leadersOnly.whyInLeagues' : 'leadersOnly.why', {
            leaders: LEADERS,
            shown: rows.length,
            total,
          })}
        </Alert>
      )}
      {(rows.length > 0 || total === 0) && (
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
      )}
    </Page>
  );
}
