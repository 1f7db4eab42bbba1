import { Button, Divider, Group, Stack, Text } from '@mantine/core';
import { IconTrophy } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { HotelStanding, Summary } from '#contract/calls/dashboard.ts';
import type { LeaderboardRow } from '#contract/calls/leaderboard.ts';
import type { Property } from '#contract/calls/properties.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { calendarDate, DASH, monthName, upperCase } from '#renderer/shared/format.ts';
import { hotelState } from '#renderer/shared/hotels/chosen-hotel.ts';
import { withTag } from '#renderer/shared/hotels/chosen-tag.ts';
import { HotelName } from '#renderer/shared/hotels/hotel-name.tsx';
import { isOpen } from '#renderer/shared/hotels/status.ts';
import { Change } from '#renderer/shared/scores/change.tsx';
import { MedalTally } from '#renderer/shared/scores/medal-tally.tsx';
import { evolutionOf, medalsOf } from '#renderer/shared/scores/records.ts';
import { Score } from '#renderer/shared/scores/score.tsx';
import { RankingRow } from './ranking-row.tsx';
import classes from './ranking.module.css';

function Standing({ hotel, standing }: { hotel: Property; standing: HotelStanding }) {
  const { t } = useTranslation();
  return (
    <Stack gap={6} flex={1} justify="space-evenly">
      <HotelName name={hotel.name} thumbnail={hotel.thumbnail} />
      <div>
        <Group justify="space-between" gap="xs" fz="xs" c="dimmed" wrap="nowrap" align="flex-start">
          <span>{t('dashboard.standing.rank')}</span>
          <Text span inherit ta="end">
            {t('dashboard.standing.score')}
          </Text>
        </Group>
        <Group justify="space-between" align="flex-start" gap="xs" wrap="nowrap">
          <span className={classes.rank}>
            {standing.rank === null || !isOpen(hotel)
              ? DASH
              : t('leaderboard.place', { rank: standing.rank })}
          </span>
          <Stack gap={0} align="flex-end" lh={1.2}>
            <Score value={standing.score} fz="xl" />
            <Change value={standing.change} />
          </Stack>
        </Group>
        <Text size="xs" c="dimmed" ta="end">
          {t('dashboard.standing.sinceLastMonth')}
        </Text>
      </div>
      <Divider color="var(--app-border)" />
      <div>
        <Text size="xs" c="dimmed">
          {t('dashboard.standing.medals')}
        </Text>
        <MedalTally medals={standing.medals} size={26} justify="space-around" fz="lg" />
      </div>
    </Stack>
  );
}

const Leaders = ({ rows }: { rows: LeaderboardRow[] }) => (
  <Stack component="ol" gap={0} flex={1} justify="space-evenly" className={classes.list}>
    {rows.map((row) => (
      <RankingRow
        key={row.metric_rank}
        place={row.metric_rank}
        name={row.property_name}
        image={row.image}
        score={row.metric_overall_score}
        provisional={row.provisional}
        change={<Change value={evolutionOf(row)} unit="%" size="xs" />}
      >
        <MedalTally medals={medalsOf(row)} size={15} gap={6} fz="xs" />
      </RankingRow>
    ))}
  </Stack>
);

interface Props {
  hotel: Property | null;
  tag?: string;
  summary: Summary;
}

function Content({ hotel, summary: { standing, leaders } }: Props) {
  const { t } = useTranslation();
  if (hotel && standing) return <Standing hotel={hotel} standing={standing} />;
  if (leaders.length > 0) return <Leaders rows={leaders} />;
  return <Empty icon={IconTrophy} title={t('dashboard.standing.empty')} />;
}

/** Where the chosen hotel stands or, in the overall view, who leads this month. */
export function LeaderboardCard({ hotel, tag, summary }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { year, month } = calendarDate();
  const thisMonth = `${upperCase(monthName(month))} ${year}`;
  return (
    <Section
      title={t('leaderboard.title')}
      description={
        hotel
          ? t('dashboard.standing.asOf', { month: thisMonth })
          : t(summary.leaders_only ? 'dashboard.standing.groupLeaders' : 'dashboard.standing.leaders', {
              month: thisMonth,
            })
      }
    >
      <Content hotel={hotel} summary={summary} />
      <Button
        variant="light"
        mt="sm"
        flex="none"
        onClick={() => void navigate(withTag('/leaderboard', tag), { state: hotelState(hotel) })}
      >
        {upperCase(t('leaderboard.title'))}
      </Button>
    </Section>
  );
}
