import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Column } from './columns.ts';

/** The last column of a table: each row's buttons. */
export const actionsColumn = <Row,>(title: string, buttons: (row: Row) => ReactNode): Column<Row> => ({
  key: 'actions',
  title,
  align: 'right',
  width: 1,
  render: (row) => (
    <Group gap={2} justify="flex-end" wrap="nowrap">
      {buttons(row)}
    </Group>
  ),
});
