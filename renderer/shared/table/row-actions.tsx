import type { ReactNode } from 'react';
import type { Column } from './columns.ts';
import classes from './data-table.module.css';

/** The last column of a table: each row's buttons. */
export const actionsColumn = <Row,>(title: string, buttons: (row: Row) => ReactNode): Column<Row> => ({
  key: 'actions',
  title,
  align: 'right',
  width: 1,
  pinned: true,
  render: (row) => <div className={classes.actions}>{buttons(row)}</div>,
});
