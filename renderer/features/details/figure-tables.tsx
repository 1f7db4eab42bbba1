import { Card, Grid } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { getDetails } from '#contract/calls/dashboard.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { formatCount, formatDateTime } from '#renderer/shared/format.ts';
import type { Month } from '#renderer/shared/months.ts';
import { type Dated, isInMonth } from '#renderer/shared/scores/records.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import classes from './details.module.css';

/** The v1 protocol's details call has these two tables and no others. */
const FIGURES = {
  sentinelOne: ['agents', 'threats', 'risk', 'encrypted_disk', 'out_of_date', 'pending_actions'],
  dnsFilter: ['requests', 'blocked', 'phishing', 'policy'],
} as const;

type Source = keyof typeof FIGURES;
type Row = Dated &
  Partial<Record<(typeof FIGURES)[Source][number], number | null>> & { is_risk_measured?: boolean };

const isMeasured = (row: Row, figure: string) => figure !== 'risk' || row.is_risk_measured !== false;

function FigureTable({ source, rows, code }: { source: Source; rows: Row[]; code: string }) {
  const { t } = useTranslation();
  const figures = FIGURES[source].map((figure): Column<Row> => ({
    key: figure,
    title: t(`details.columns.${figure}`),
    align: 'right',
    value: (row) => (isMeasured(row, figure) ? row[figure] : null),
    render: (row) => (isMeasured(row, figure) ? formatCount(row[figure]) : t('notMeasured.cell')),
  }));
  const date: Column<Row> = {
    key: 'date',
    title: t('details.columns.date'),
    align: 'right',
    value: (row) => row.created_at,
    render: (row) => <time dateTime={row.created_at}>{formatDateTime(row.created_at)}</time>,
  };
  // On a phone the last column is out of sight, and figures mean nothing without their day.
  const columns = useIsPhone() ? [date, ...figures] : [...figures, date];

  return (
    <Section title={t(`sources.${source}`)} description={t(`details.about.${source}`)} h="100%">
      {rows.length === 0 ? (
        <Empty title={t('details.empty')} hint={t('details.emptyHint', { source: t(`sources.${source}`) })} />
      ) : (
        <Card.Section className={classes.figures}>
          <DataTable
            label={t('details.tableLabel', { source: t(`sources.${source}`) })}
            exportAs={`${code} ${t(`sources.${source}`)}`}
            columns={columns}
            rows={rows}
            rowKey={(_, index) => index}
            maxHeight="max(15rem, 100dvh - 42.5rem)"
          />
        </Card.Section>
      )}
    </Section>
  );
}

export function FigureTables({ code, month }: { code: string; month: Month }) {
  const query = useCall(getDetails, {
    params: { code },
    query: useFeature('month-filter') ? month : undefined,
  });
  // A plain v1 server sends every month.
  const ofMonth = (rows: Row[] | undefined) => (rows ?? []).filter((row) => isInMonth(row, month));

  return (
    <Loaded query={query}>
      {({ details }) => (
        <Grid gap="sm" columns={24}>
          <Grid.Col span={{ base: 24, xl: 13 }} miw={0}>
            <FigureTable source="sentinelOne" code={code} rows={ofMonth(details?.scoresSentinelOne)} />
          </Grid.Col>
          <Grid.Col span={{ base: 24, xl: 11 }} miw={0}>
            <FigureTable source="dnsFilter" code={code} rows={ofMonth(details?.scoresDnsFilter)} />
          </Grid.Col>
        </Grid>
      )}
    </Loaded>
  );
}
