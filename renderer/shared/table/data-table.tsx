import { Box, Flex, Table, UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconSelector } from '@tabler/icons-react';
import { type Key, memo, type ReactNode, useMemo, useState } from 'react';
import { DASH } from '../format.ts';
import { type Column, type Sort, type Sorting, sortRows } from './columns.ts';
import classes from './data-table.module.css';
import { PAGE_SIZE, TableFooter } from './table-footer.tsx';

function Header<Row>({ column, sorting }: { column: Column<Row>; sorting: Sorting }) {
  const { key, title, align, width, value, pinned, visibleFrom } = column;
  const isAscending = sorting.sort === key;
  const isDescending = sorting.sort === `-${key}`;
  const Arrow = isAscending ? IconArrowUp : isDescending ? IconArrowDown : IconSelector;
  const order = isAscending ? 'ascending' : isDescending ? 'descending' : undefined;

  return (
    <Table.Th
      scope="col"
      aria-sort={order}
      data-align={align}
      data-pinned={pinned}
      ta={align}
      w={width}
      visibleFrom={visibleFrom}
    >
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
  const { align, render, value, maxWidth, pinned, visibleFrom } = column;
  const text = render ? '' : String(value?.(row) ?? '');
  const content = render ? (
    render(row)
  ) : (
    <div className={classes.text} title={text}>
      {text || DASH}
    </div>
  );
  return (
    <td
      className={visibleFrom && `mantine-visible-from-${visibleFrom}`}
      data-align={align}
      data-pinned={pinned}
      style={{ textAlign: align }}
    >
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

interface RowProps<Row> {
  columns: Column<Row>[];
  row: Row;
  isHighlighted?: boolean;
}

function TableRow<Row>({ columns, row, isHighlighted }: RowProps<Row>): ReactNode {
  return (
    <tr data-highlighted={isHighlighted || undefined}>
      {columns.map((column) => (
        <Cell key={column.key} column={column} row={row} />
      ))}
    </tr>
  );
}

const MemoRow = memo(TableRow) as typeof TableRow;

export interface TableProps<Row> {
  /** The table's accessible name. */
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row, index: number) => Key;
  isHighlighted?: (row: Row) => boolean;
  /** Past this height the rows scroll under the header. */
  maxHeight?: number | string;
}

/** The rows as they are given, with no footer. */
export function BareTable<Row>({
  label,
  columns: allColumns,
  rows,
  rowKey,
  ...props
}: TableProps<Row> & { sorting: Sorting }) {
  const columns = useMemo(() => allColumns.filter((column) => !column.isOnlyExported), [allColumns]);
  return (
    // It takes the focus so that it can be scrolled by keyboard.
    <Box className={classes.scroller} mah={props.maxHeight} tabIndex={0}>
      <Table aria-label={label} className={classes.table} stickyHeader>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => (
              <Header key={column.key} column={column} sorting={props.sorting} />
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <MemoRow
              key={rowKey(row, index)}
              columns={columns}
              row={row}
              isHighlighted={props.isHighlighted?.(row)}
            />
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}

interface Props<Row> extends TableProps<Row> {
  /** False where the rows' own order means something. */
  sorting?: false;
  /** What the rows are, in the plural. With it they are shown a page at a time. */
  itemType?: string;
  /** The name of its export. The label unless given. */
  exportAs?: string;
}

/** A table of rows that are all at hand. It sorts, pages and exports them. */
export function DataTable<Row>({ rows, sorting, itemType, exportAs, ...table }: Props<Row>) {
  const [sort, setSort] = useState<Sort>();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { label, columns } = table;
  const sorted = sortRows(rows, columns, sort);
  const shown = itemType ? sorted.slice(0, limit) : sorted;
  const total = rows.length;
  const onLoadMore = () => setLimit(limit + PAGE_SIZE);

  return (
    <Flex direction="column" mih={0}>
      <BareTable {...table} rows={shown} sorting={{ sort, setSort, canSort: () => sorting !== false }} />
      <TableFooter
        table={{ name: exportAs ?? label, columns, loadAll: () => Promise.resolve({ rows: sorted, total }) }}
        paging={
          itemType ? { shown: shown.length, total, itemType, pageSize: PAGE_SIZE, onLoadMore } : undefined
        }
      />
    </Flex>
  );
}
