import { IconTrophy } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Empty } from '#renderer/shared/components/states.tsx';
import type { RankedRow } from '#renderer/shared/scores/records.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { leaderboardColumns } from './columns.tsx';

interface Props {
  rows: RankedRow[];
  chosen: RankedRow | undefined;
  tag?: string;
}

export function RankingTable({ rows, chosen, tag }: Props) {
  const { t } = useTranslation();
  if (rows.length === 0) {
    const title = tag ? t('tagged.noneRankedInTag') : t('leaderboard.empty');
    return <Empty icon={IconTrophy} title={title} hint={t('leaderboard.emptyHint')} />;
  }

  return (
    <DataTable
      label={t('leaderboard.title')}
      itemType={t('navigation.properties')}
      columns={leaderboardColumns(
        t,
        rows.some((row) => row.league !== undefined),
      )}
      rows={rows}
      rowKey={(row) => row.metric_rank}
      isHighlighted={(row) => row === chosen}
    />
  );
}
