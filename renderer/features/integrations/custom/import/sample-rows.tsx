import { Badge, Card } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { OwnImportResult } from '#contract/calls/own-imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import type { Column, Sorting } from '#renderer/shared/table/columns.ts';
import { BareTable } from '#renderer/shared/table/data-table.tsx';

type Row = OwnImportResult['sample'][number];

const IN_FILE_ORDER: Sorting = { sort: undefined, setSort: () => undefined, canSort: () => false };

function RowResult({ failed, total }: Row) {
  const { t } = useTranslation();
  if (total === null) return <Badge color="red">{t('ownImport.sample.open')}</Badge>;
  if (total !== 1) return t('ownImport.sample.passedOf', { passed: total - failed, total });
  return failed > 0 ? (
    <Badge color="red">{t('ownImport.verdicts.failed')}</Badge>
  ) : (
    <Badge color="green">{t('ownImport.verdicts.passed')}</Badge>
  );
}

/** The first rows as they are read, by which a wrong column or a swapped value shows at a glance. */
export function SampleRows({ rows, checks }: { rows: Row[]; checks: OwnCheck[] }) {
  const { t } = useTranslation();
  const textColumn = (
    key: 'hotel' | 'subject' | 'check' | 'detail',
    value: (row: Row) => string | undefined,
  ) => (rows.some(value) ? [{ key, title: t(`ownImport.sample.${key}`), value, maxWidth: 170 }] : []);

  const columns: Column<Row>[] = [
    { key: 'result', title: t('ownImport.sample.result'), render: (row) => <RowResult {...row} /> },
    ...textColumn('hotel', ({ hotel }) => hotel),
    ...textColumn('subject', ({ subject }) => subject),
    ...textColumn('check', ({ criterion }) => checks.find(({ id }) => id === criterion)?.name),
    ...textColumn('detail', ({ detail }) => detail),
  ];

  return (
    <Card padding={0}>
      <BareTable
        label={t('ownImport.sample.title')}
        columns={columns}
        rows={rows}
        rowKey={(_, index) => index}
        sorting={IN_FILE_ORDER}
        maxHeight={260}
      />
    </Card>
  );
}
