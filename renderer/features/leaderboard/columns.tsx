import { Group, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import { MEDALS } from '#contract/calls/leaderboard.ts';
import { formatCount } from '#renderer/shared/format.ts';
import { HotelName } from '#renderer/shared/hotels/hotel-name.tsx';
import { Change } from '#renderer/shared/scores/change.tsx';
import { Medal, ProvisionalMark } from '#renderer/shared/scores/marks.tsx';
import { evolutionOf, type RankedRow } from '#renderer/shared/scores/records.ts';
import { ScoreBar } from '#renderer/shared/scores/score-bar.tsx';
import { Score } from '#renderer/shared/scores/score.tsx';
import type { Column } from '#renderer/shared/table/columns.ts';

function Place({ row }: { row: RankedRow }) {
  const medal = row.provisional ? undefined : MEDALS[row.metric_rank - 1];
  return (
    <Group gap={6} wrap="nowrap">
      <Text span inherit fw={600} miw={20} ta="end" className="figures">
        {row.metric_rank}
      </Text>
      {medal && <Medal kind={medal} size={20} />}
    </Group>
  );
}

const countColumn = (key: string, title: string, value: (row: RankedRow) => number): Column<RankedRow> => ({
  key,
  title,
  value,
  align: 'right',
  width: 84,
  render: (row) => (
    <Text span inherit className="figures" {...(value(row) ? { fw: 600 } : { c: 'dimmed' })}>
      {formatCount(value(row))}
    </Text>
  ),
});

const leagueColumn = (t: TFunction): Column<RankedRow> => ({
  key: 'league',
  title: t('leagues.label'),
  width: 90,
  align: 'right',
  value: (row) => row.league,
});

export const leaderboardColumns = (t: TFunction, hasLeagues: boolean): Column<RankedRow>[] => [
  {
    key: 'ranking',
    title: t('leaderboard.columns.ranking'),
    width: 100,
    value: (row) => row.metric_rank,
    render: (row) => <Place row={row} />,
  },
  {
    key: 'evolution',
    title: t('leaderboard.columns.evolution'),
    width: 120,
    value: evolutionOf,
    render: (row) => <Change value={evolutionOf(row)} unit="%" />,
  },
  {
    key: 'name',
    title: t('leaderboard.columns.name'),
    maxWidth: 440,
    value: (row) => row.property_name,
    render: (row) => (
      <Group gap="xs" wrap="nowrap" miw={0}>
        <HotelName name={row.property_name} thumbnail={row.image} />
        {row.provisional && <ProvisionalMark />}
      </Group>
    ),
  },
  {
    key: 'score',
    title: t('leaderboard.columns.score'),
    value: (row) => row.metric_overall_score,
    render: (row) => (
      <Group gap="sm" wrap="nowrap">
        <Score value={row.metric_overall_score} miw={40} ta="end" flex="none" />
        <ScoreBar value={row.metric_overall_score} w="14vw" visibleFrom="md" />
      </Group>
    ),
  },
  ...(hasLeagues ? [leagueColumn(t)] : []),
  ...MEDALS.map((kind) =>
    countColumn(kind, t(`leaderboard.columns.${kind}`), (row) => row[`metric_${kind}_medal`]),
  ),
  countColumn('total', t('leaderboard.columns.total'), (row) => row.metric_rewards),
];
