import { Box, Table, UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconSelector } from '@tabler/icons-react';
import { type Key, memo, type ReactNode, useState } from 'react';
import { DASH } from '../format.ts';
import { type Column, type Sort, type Sorting, sortRows } from './columns.ts';
import classes from './data-table.module.css';

function Header<Row>({ column, sorting }: { column: Column<Row>; sorting: Sorting }) {
  const { key, title, align, width, value, pinned } = column;
  const isAscending = sorting.sort === key;
  const isDescending = sorting.sort === `-${key}`;
  const Arrow = isAscending ? IconArrowUp : isDescending ? IconArrowDown : IconSelector;
  const order = isAscending ? 'ascending' : isDescending ? 'descending' : undefined;

  return (
    <Table.Th scope="col" aria-sort={order} data-align={align} data-pinned={pinned} ta={align} w={width}>
      {value && sorting.canSort(key) ? (
        <UnstyledButton
          className={classes.sorter}
          onClick={() => sorting.setSort(isAscending ? `-${key}` : key)}
        >
          {title}
          <Arrow size={13} opacity={order ? 1 : 0.6} aria-hidden />
        </UnstyledButton>
      ) : (
        title
      )}
    </Table.Th>
  );
}

// Plain elements, since a long list has thousands of cells.
function Cell<Row>({ column, row }: { column: Column<Row>; row: Row }) {
  const { align, render, value, maxWidth, pinned } = column;
  const text = render ? '' : String(value?.(row) ?? '');
  const content = render ? (
    render(row)
  ) : (
    <div className={classes.text} title={text}>
      {text || DASH}
    </div>
  );
  return (
    <td data-align={align} data-pinned={pinned} style={{ textAlign: align }}>
      {maxWidth ? (
        <div
          className={classes.yielding}
          style={{ maxWidth, gridTemplateColumns: `minmax(${maxWidth / 2}px, auto)` }}
        >
          {content}
        </div>
      ) : (
        content
      )}
    </td>
  );
}

function RowCells<Row>({ columns, row }: { columns: Column<Row>[]; row: Row }): ReactNode {
  return columns.map((column) => <Cell key={column.key} column={column} row={row} />);
}

/** With columns that keep their identity, a row is rendered again only when it changes. */
const MemoRowCells = memo(RowCells) as typeof RowCells;

export interface DataTableProps<Row> {
  /** The table's accessible name. */
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row, index: number) => Key;
  /** Given when the rows come sorted. Otherwise the table sorts them itself, unless this is false. */
  sorting?: Sorting | false;
  isHighlighted?: (row: Row) => boolean;
  /** Past this height the rows scroll under the header. */
  maxHeight?: number | string;
}

export function DataTable<Row>({
  label,
  columns,
  rows,
  rowKey,
  isHighlighted,
  ...props
}: DataTableProps<Row>) {
  const [sort, setSort] = useState<Sort>();
  const sorting = props.sorting || { sort, setSort, canSort: () => props.sorting !== false };

  return (
    // It takes the focus so that it can be scrolled by keyboard.
    <Box className={classes.scroller} mah={props.maxHeight} tabIndex={0}>
      <Table aria-label={label} className={classes.table} stickyHeader highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => (
              <Header key={column.key} column={column} sorting={sorting} />
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {sortRows(rows, columns, sort).map((row, index) => (
            <Table.Tr key={rowKey(row, index)} data-highlighted={isHighlighted?.(row) || undefined}>
              <MemoRowCells columns={columns} row={row} />
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}
