import { Box, Group, Progress } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { AXES, type SourceId } from '#contract/catalogue/index.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { formatPercent } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { useAllWeights, type WeighedSource } from '#renderer/shared/weights/source-weights.ts';

interface SourceWeight {
  source: SourceId;
  weight: number;
  /** A source whose categories have no value above 0 is left out of the score. */
  counts: boolean;
}

const summaryOf = ({ source, scoringWeight, categories }: WeighedSource): SourceWeight => ({
  source,
  weight: scoringWeight,
  counts: categories.some((category) => AXES.some((axis) => category[axis] > 0)),
});

function withShares(weights: SourceWeight[]) {
  const total = weights.reduce((sum, { weight, counts }) => sum + (counts ? weight : 0), 0);
  return weights.map((row) => ({ ...row, share: row.counts && total > 0 ? (100 * row.weight) / total : 0 }));
}

const ROWS_IN_VIEW = 7;

/** In a table that scrolls, the source in question comes first. */
const inView = (rows: SourceWeight[], source: SourceId) =>
  rows.length > ROWS_IN_VIEW
    ? rows.toSorted((a, b) => Number(b.source === source) - Number(a.source === source))
    : rows;

interface Props {
  source: SourceId;
  /** An unsaved weight for `source`. */
  weight?: number;
}

/** Each source's scoring weight, and the share of the overall score that comes of it. */
export function SourceShares({ source, weight }: Props) {
  const { t } = useTranslation();
  const query = useAllWeights();

  const columns: Column<SourceWeight & { share: number }>[] = [
    { key: 'source', title: t('shares.source'), value: (row) => t(`sources.${row.source}`), maxWidth: 170 },
    { key: 'weight', title: t('shares.weight'), align: 'right', value: (row) => row.weight },
    {
      key: 'share',
      title: t('shares.share'),
      align: 'right',
      width: 140,
      exported: ({ share }) => share,
      render: ({ share, counts }) =>
        counts ? (
          <Group gap="xs" justify="flex-end" wrap="nowrap">
            <Progress value={share} size={4} flex="0 1 6rem" aria-hidden />
            <Box miw={40}>{formatPercent(share)}</Box>
          </Group>
        ) : (
          t('shares.leftOut')
        ),
    },
  ];

  return (
    <Loaded query={query}>
      {(saved) => (
        <DataTable
          label={t('shares.title')}
          columns={columns}
          rows={withShares(
            inView(saved.map(summaryOf), source).map((row) =>
              row.source === source ? { ...row, weight: weight ?? row.weight } : row,
            ),
          )}
          rowKey={(row) => row.source}
          isHighlighted={(row) => row.source === source}
          sorting={false}
          maxHeight={360}
        />
      )}
    </Loaded>
  );
}
