import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS } from '#server/outputs/reports/pdf/style.ts';
import { below, type Area } from './layout.ts';

const TONES = {
  plain: { ink: COLORS.ink, ground: COLORS.tint },
  main: { ink: COLORS.accent, ground: COLORS.accentTint },
  warning: { ink: COLORS.warning, ground: COLORS.warningTint },
  bad: { ink: COLORS.bad, ground: COLORS.badTint },
};

export interface Card {
  label: string;
  value: string;
  detail: string;
  tone?: keyof typeof TONES;
}

const GAP = 7;

export const LARGE_CARDS = { padding: 12, label: 9, value: 26, detail: 8.5 };
export const SMALL_CARDS = { padding: 8, label: 7.5, value: 17, detail: 7 };

/** A row of cards, each with one figure. */
export function drawCards(sheet: Sheet, area: Area, cards: Card[], sizes: typeof LARGE_CARDS): Area {
  const { padding } = sizes;
  const width = (area.width + GAP) / cards.length - GAP;
  const inner = width - 2 * padding;
  const valueTop = padding + 1.4 * sizes.label;
  const detailTop = valueTop + 1.25 * sizes.value;
  const detailStyle = { size: sizes.detail, color: COLORS.muted };
  const height =
    detailTop + Math.max(...cards.map(({ detail }) => sheet.heightOf(detail, inner, detailStyle))) + padding;

  for (const [index, { label, value, detail, tone = 'plain' }] of cards.entries()) {
    const left = area.x + index * (width + GAP);
    const at = (top: number) => ({ x: left + padding, y: area.y + top, width: inner });
    const { ink, ground } = TONES[tone];
    // A figure is made smaller rather than cut short.
    const fit = Math.min(1, (inner - 1) / sheet.widthOf(value, { size: sizes.value, bold: true }));
    sheet.doc.roundedRect(left, area.y, width, height, 6).fill(ground);
    sheet.write(label, { ...at(padding), lines: 1 }, { size: sizes.label, bold: true, color: COLORS.muted });
    sheet.write(value, at(valueTop + (1 - fit) * sizes.value), {
      size: fit * sizes.value,
      bold: true,
      color: ink,
    });
    sheet.write(detail, at(detailTop), detailStyle);
  }
  return below(area, height + GAP);
}
