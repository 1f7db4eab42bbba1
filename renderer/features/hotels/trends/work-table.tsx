import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { TrendWork } from '#contract/calls/trends.ts';
import { DASH, formatDate } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import classes from './trends.module.css';
import { wordStretch } from './words.ts';
import { workLinks } from './work-figures.tsx';

const FIGURES = [
  'opened',
  'fixed',
  'median_days_to_fix',
  'on_time_share',
  'fixed_on_time',
  'fixed_late',
  'events',
] as const;

/** Each week or month, newest first, with a bar for what was opened above one for what was fixed. */
export function WorkTable({ work: { step, stretches }, tag }: { work: TrendWork; tag?: string }) {
  const { t } = useTranslation();
  const rows = stretches.toReversed().map((stretch) => ({
    ...stretch,
    links: stretch.figures && workLinks(t, stretch.figures, { to: stretch.to, tag }),
  }));
  type Row = (typeof rows)[number];
  const most = Math.max(
    1,
    ...rows.flatMap(({ figures }) => (figures ? [figures.opened, figures.fixed] : [])),
  );

  function noteOf({ from, figures }: Row) {
    if (!figures) return t('trends.work.notCovered');
    return figures.from > from ? t('trends.work.coveredFrom', { day: formatDate(figures.from) }) : null;
  }

  const columns: Column<Row>[] = [
    { key: 'days', title: t(`trends.steps.${step}`), value: (row) => wordStretch(t, row) },
    {
      key: 'bars',
      title: t('trends.work.bars'),
      exported: noteOf,
      render: (row) => (
        <div className={classes.bars}>
          {(['opened', 'fixed'] as const).map(
            (kind) =>
              row.figures && (
                <div key={kind} data-kind={kind} style={{ width: `${(100 * row.figures[kind]) / most}%` }} />
              ),
          )}
          <Text span size="xs" c="dimmed">
            {noteOf(row)}
          </Text>
        </div>
      ),
    },
    ...FIGURES.map((key): Column<Row> => ({
      key,
      title: t(`trends.work.figures.${key}`),
      align: 'right',
      value: ({ figures }) => figures?.[key],
      render: ({ links }) => links?.[key] ?? DASH,
    })),
  ];
  return (
    <DataTable
      label={t('trends.work.title')}
      columns={columns}
      rows={rows}
      rowKey={({ from }) => from}
      sorting={false}
      maxHeight="40rem"
    />
  );
}
