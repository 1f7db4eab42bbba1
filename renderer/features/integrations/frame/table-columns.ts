import { t } from 'i18next';
import { formatCount, formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';

export const siteColumn = (maxWidth: number): Column<{ site: string }> => ({
  key: 'site',
  title: t('integrations.columns.site'),
  value: ({ site }) => site,
  maxWidth,
});

export const dateColumn = (): Column<{ date?: string }> => ({
  key: 'date',
  title: t('integrations.columns.date'),
  value: ({ date }) => date,
  render: ({ date }) => formatDateTime(date),
});

export const countColumn = <Key extends string>(
  key: Key,
  title: string,
): Column<Partial<Record<Key, number>>> => ({
  key,
  title,
  align: 'right',
  value: (row) => row[key],
  render: (row) => formatCount(row[key]),
});
