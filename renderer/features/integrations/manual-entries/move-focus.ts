import type { KeyboardEvent } from 'react';

const ARROW_STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Tab stops at the first of the thousands of toggles and then leaves the matrix. The arrows reach the rest. */
export function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = ARROW_STEPS[event.key];
  const cell = event.currentTarget.closest<HTMLTableCellElement>('td, th');
  const row = cell?.closest('tr');
  if (!step || !cell || !row) return;

  event.preventDefault();
  const nextRow = row.closest('table')?.rows[row.rowIndex + step[0]];
  nextRow?.cells[cell.cellIndex + step[1]]?.querySelector<HTMLElement>('input, button')?.focus();
}
