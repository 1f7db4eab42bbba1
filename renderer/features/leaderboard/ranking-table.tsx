import { IconTrophy } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Empty } from '#renderer/shared/components/states.tsx';
import type { RankedRow } from '#renderer/shared/scores/records.ts';
import { type Sort, sortRows } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { LoadMore, PAGE_SIZE } from '#renderer/shared/table/load-more.tsx';
import { leaderboardColumns } from './columns.tsx';

export function RankingTable({ rows, chosen }: { rows: RankedRow[]; chosen: RankedRow | undefined }) {
  const { t } = useTranslation();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [sort, setSort] = useState<Sort>();
  if (rows.length === 0) {
    return <Empty icon={IconTrophy} title={t('leaderboard.empty')} hint={t('leaderboard.emptyHint')} />;
  }

  const columns = leaderboardColumns(t);
  const shown = sortRows(rows, columns, sort).slice(0, limit);
  return (
    <>
      <DataTable
        label={t('leaderboard.title')}
        columns={columns}
        rows={shown}
        rowKey={(row) => row.metric_rank}
        sorting={{ sort, setSort, canSort: () => true }}
        isHighlighted={(row) => row === chosen}
        maxHeight={`max(20rem, 100dvh - ${rows.length > PAGE_SIZE ? 15.5 : 12.5}rem)`}
      />
      <LoadMore
        shown={shown.length}
        total={rows.length}
        itemType={t('navigation.properties')}
        onLoadMore={() => setLimit(limit + PAGE_SIZE)}
      />
    </>
  );
}
