import type { KeyboardEvent } from 'react';

const PAGE_ROWS = 10;

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const nearest = <Item>(items: Item[], index: number) => items[Math.max(0, Math.min(items.length - 1, index))];
const targetIn = (cell?: Element) => cell?.querySelector<HTMLElement>('[tabindex]');

/** Moves among a grid's cells, so that Tab need stop at only one of them. */
export function moveFocus(event: KeyboardEvent<HTMLTableElement>): void {
  const step = STEPS[event.key];
  const cell = (event.target as Element).closest<HTMLTableCellElement>('td, th');
  const row = cell?.closest('tr');
  if (!step || !cell || !row || event.altKey || event.metaKey) return;

  event.preventDefault();
  const rows = [...event.currentTarget.rows].filter((each) => targetIn(each));
  const nextRow = nearest(rows, rows.indexOf(row) + step[0]);
  targetIn(nearest([...(nextRow?.cells ?? [])], cell.cellIndex + step[1]))?.focus();
}
