import { Card, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { ScoreMove, WeightPreview } from '#contract/calls/weights.ts';
import { Loaded, type Loadable } from '../components/states.tsx';
import { formatDecimal } from '../format.ts';
import { Change } from '../scores/change.tsx';
import type { Column } from '../table/columns.ts';
import { DataTable } from '../table/data-table.tsx';

const changeOf = ({ before, after }: ScoreMove) =>
  before === null || after === null ? null : after - before;

function Moves({ moves }: { moves: ScoreMove[] }) {
  const { t } = useTranslation();
  const columns: Column<ScoreMove>[] = [
    { key: 'name', title: t('preview.hotel'), value: ({ name }) => name, maxWidth: 200 },
    {
      key: 'after',
      title: t('preview.after'),
      align: 'right',
      value: ({ after }) => after,
      render: ({ after }) => formatDecimal(after),
    },
    {
      key: 'change',
      title: t('preview.change'),
      align: 'right',
      value: changeOf,
      render: (move) => <Change value={changeOf(move)} />,
    },
  ];
  return (
    <DataTable
      label={t('preview.title')}
      columns={columns}
      rows={moves}
      rowKey={({ pid }) => pid}
      sorting={false}
      maxHeight={188}
    />
  );
}

/** Which hotels other weights would move, and by how much. */
export function MovesPreview({ query, isBehind }: { query: Loadable<WeightPreview>; isBehind?: boolean }) {
  const { t } = useTranslation();
  return (
    <Card component="section" aria-label={t('preview.title')} aria-busy={isBehind} padding={0}>
      <Text size="sm" fw={600} px="sm" pt="xs">
        {t('preview.title')}
      </Text>
      <Loaded query={query}>
        {({ moves, unchanged }) => (
          <>
            <Text component="output" size="sm" c="dimmed" px="sm" pb={moves.length > 0 ? 0 : 'xs'}>
              {moves.length > 0
                ? t('preview.moving', { count: moves.length, total: moves.length + unchanged })
                : t('preview.noneMoving')}
            </Text>
            {moves.length > 0 && <Moves moves={moves} />}
          </>
        )}
      </Loaded>
    </Card>
  );
}
