import { useTranslation } from 'react-i18next';
import type { TrendWork } from '#contract/calls/trends.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { ScoreFigure } from './figures.tsx';
import { meanBetween, type Line, type Open } from './lines.ts';
import { wordStretch, type Stretch } from './words.ts';

/** The chart as figures: each line's mean in each week or month, newest first. */
export function ScoreTable({ lines, work, open }: { lines: Line[]; work: TrendWork; open: Open }) {
  const { t } = useTranslation();
  const columns: Column<Stretch>[] = [
    { key: 'days', title: t(`trends.steps.${work.step}`), value: (stretch) => wordStretch(t, stretch) },
    ...lines.map((line): Column<Stretch> => ({
      key: line.id,
      title: line.name,
      align: 'right',
      value: ({ from, to }) => meanBetween(line, from, to),
      render: ({ from, to }) => <ScoreFigure line={line} first={from} last={to} open={open} />,
    })),
  ];
  return (
    <DataTable
      label={t('trends.score.title')}
      columns={columns}
      rows={work.stretches.toReversed()}
      rowKey={({ from }) => from}
      sorting={false}
      maxHeight="24rem"
    />
  );
}
