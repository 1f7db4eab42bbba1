import { formatCount } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';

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
