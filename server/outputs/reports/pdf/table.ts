import { sum } from '#server/scoring/curves.ts';
import type { Heading, Sheet } from './sheet.ts';
import { COLORS, PAGE, type TextStyle } from './style.ts';

export interface Cell extends TextStyle {
  text: string;
  /** Past this many, the text is cut short. */
  lines?: number;
}

export interface TableColumn<Row> {
  title: string;
  /** In points. Columns without one share the rest. */
  width?: number;
  align?: TextStyle['align'];
  cell: (row: Row) => string | Cell;
}

const PADDING = { x: 6, y: 3.5 };
const TEXT: TextStyle = { size: 8.5 };
const HEADER: TextStyle = { size: 7.5, bold: true, color: COLORS.muted };

/** How wide a column must be for none of these texts to wrap. */
export const widthFor = (sheet: Sheet, texts: string[]) =>
  Math.ceil(texts.reduce((widest, text) => Math.max(widest, sheet.widthOf(text, TEXT)), 0)) + 2 * PADDING.x;

function place<Row>(columns: TableColumn<Row>[]) {
  const flexible = columns.filter(({ width }) => width === undefined).length;
  const share = (PAGE.width - sum(columns.map(({ width }) => width ?? 0))) / flexible;
  const widths = columns.map(({ width }) => width ?? share);
  return columns.map((column, index) => ({
    ...column,
    x: PAGE.left + sum(widths.slice(0, index)) + PADDING.x,
    width: (column.width ?? share) - 2 * PADDING.x,
  }));
}

/**
 * A table as wide as the page. Long text wraps, no row is split, and each page repeats the header. A heading
 * stays on one page with the first row, or with all of a short table that is kept whole.
 */
export function drawTable<Row>(
  sheet: Sheet,
  columns: TableColumn<Row>[],
  rows: Row[],
  heading?: Heading,
  { isKeptWhole = false } = {},
): void {
  const placed = place(columns);

  function lineOf(cellOf: (column: TableColumn<Row>) => Cell) {
    const cells = placed.map((column) => ({ column, cell: { align: column.align, ...cellOf(column) } }));
    const heights = cells.map(({ column, cell }) =>
      sheet.heightOf(cell.text, column.width, cell, cell.lines),
    );
    return { cells, height: Math.max(...heights) + 2 * PADDING.y };
  }

  function draw({ cells, height }: ReturnType<typeof lineOf>) {
    const y = sheet.y + PADDING.y;
    for (const { column, cell } of cells)
      sheet.write(cell.text, { x: column.x, y, width: column.width, lines: cell.lines }, cell);
    sheet.y += height;
    sheet.rule();
  }

  const header = lineOf(({ title }) => ({ ...HEADER, text: title }));
  const lines = rows.map((row) =>
    lineOf(({ cell }) => {
      const content = cell(row);
      return typeof content === 'string' ? { ...TEXT, text: content } : { ...TEXT, ...content };
    }),
  );
  const withHeading = sum(lines.slice(0, isKeptWhole ? undefined : 1).map(({ height }) => height));
  for (const [index, line] of lines.entries()) {
    const isFirst = index === 0;
    if (isFirst && heading) sheet.heading(heading, header.height + withHeading);
    if (sheet.makeRoom(line.height + (isFirst ? header.height : 0)) || isFirst) {
      sheet.doc.rect(PAGE.left, sheet.y, PAGE.width, header.height).fill(COLORS.tint);
      draw(header);
    }
    draw(line);
  }
  sheet.y += 5;
}
