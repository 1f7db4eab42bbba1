import { Badge } from '@mantine/core';
import { t } from 'i18next';
import type { OwnResult } from '#contract/calls/own-sources.ts';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import { formatCount, formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';

function wordResult({ failed, total }: OwnResult): string {
  if (total === null) return t('ownResults.open', { count: failed });
  // A share of nobody is no good news.
  if (total === 0) return t('ownResults.nothingCounted');
  return t('ownResults.failedOf', { failed: formatCount(failed), total: formatCount(total) });
}

const wordAge = ({ is_stale }: OwnResult) => (is_stale ? t('ownResults.stale') : t('ownResults.current'));

export const resultColumns = (source: OwnSourceId): Column<OwnResult>[] => [
  { key: 'hotel', title: t('preview.hotel'), value: ({ hotel }) => hotel.name, maxWidth: 280 },
  {
    key: 'check',
    title: t('ownChecks.check'),
    value: ({ criterion }) => t(`criteria.${source}.${criterion}`),
    maxWidth: 280,
  },
  {
    key: 'failed',
    title: t('ownResults.failed'),
    align: 'right',
    value: ({ failed }) => failed,
    render: wordResult,
  },
  { key: 'total', title: t('ownResults.total'), value: ({ total }) => total, isOnlyExported: true },
  {
    key: 'arrived_at',
    title: t('integrations.columns.date'),
    value: ({ arrived_at }) => arrived_at,
    render: ({ arrived_at }) => formatDateTime(arrived_at),
  },
  {
    key: 'is_stale',
    title: t('ownResults.status'),
    exported: wordAge,
    render: (result) => <Badge color={result.is_stale ? 'yellow' : 'gray'}>{wordAge(result)}</Badge>,
  },
];
