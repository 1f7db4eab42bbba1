import type { Sheet } from './sheet.ts';
import { COLORS, PAGE } from './style.ts';
import type { Cell } from './table.ts';

export interface Tile {
  label: string;
  value: string;
  detail?: Cell;
  /** The colour of a disc before the label. */
  mark?: string;
  isMain?: boolean;
}

const GAP = 8;
const PADDING = 11;
const MARK_RADIUS = 4;

/** A row of cards, each with one large figure. */
export function drawTiles(sheet: Sheet, tiles: Tile[], valueSize: number): void {
  const width = (PAGE.width - GAP * (tiles.length - 1)) / tiles.length;
  const detailTop = PADDING + 14 + valueSize * 1.25;
  const height = detailTop + (tiles.some((tile) => tile.detail) ? 12 : -2) + PADDING;
  sheet.makeRoom(height);

  for (const [index, { label, value, detail, mark, isMain }] of tiles.entries()) {
    const left = PAGE.left + index * (width + GAP);
    const at = (top: number, indent = 0) => ({
      x: left + PADDING + indent,
      y: sheet.y + top,
      width: width - 2 * PADDING - indent,
      lines: 1,
    });
    sheet.doc.roundedRect(left, sheet.y, width, height, 6).fill(isMain ? COLORS.accentTint : COLORS.tint);
    if (mark) sheet.doc.circle(left + PADDING + MARK_RADIUS, sheet.y + PADDING + 5, MARK_RADIUS).fill(mark);
    sheet.write(label, at(PADDING, mark ? 3 * MARK_RADIUS : 0), {
      size: 8.5,
      bold: true,
      color: COLORS.muted,
    });
    sheet.write(value, at(PADDING + 13), {
      size: valueSize,
      bold: true,
      color: isMain ? COLORS.accent : COLORS.ink,
    });
    if (detail) sheet.write(detail.text, at(detailTop), { size: 8.5, ...detail });
  }
  sheet.y += height + GAP;
}
