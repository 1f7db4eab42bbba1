import { Card, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useTranslation } from 'react-i18next';
import { previewWeights, type ScoreMove, type WeightEdit } from '#contract/calls/weights.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { formatDecimal } from '#renderer/shared/format.ts';
import { Change } from '#renderer/shared/scores/change.tsx';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';

const TYPING_PAUSE_MS = 150;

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

function Preview({ edit }: { edit: WeightEdit }) {
  const { t } = useTranslation();
  // Debounced as text, since the object is a new one at every render.
  const wanted = JSON.stringify(edit);
  const [asked] = useDebouncedValue(wanted, TYPING_PAUSE_MS);
  const query = useCall(previewWeights, { body: JSON.parse(asked) as WeightEdit }, { keepPrevious: true });
  const isBehind = asked !== wanted || query.isPlaceholderData;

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

/** Which hotels an unsaved edit would move, and by how much, on a server that can tell. */
export function EditPreview({ edit }: { edit: WeightEdit }) {
  return useFeature('weight-preview') ? <Preview edit={edit} /> : null;
}
