import { wordCap, wordContext, wordLoss, wordReason } from '#contract/explanation-words.ts';
import { balance, balanceLosses, FULL_MARKS, largest, rounded, totalOf } from '#contract/breakdown.ts';
import type { Report } from '../data/gather.ts';
import { leftToRight } from '../pdf/runs.ts';
import type { Heading, Sheet } from '../pdf/sheet.ts';
import { colorOfChange, COLORS } from '../pdf/style.ts';
import { drawTable, type TableColumn } from '../pdf/table.ts';

const MOST_LINES = 8;

interface Line {
  text: string;
  context?: string;
  points: number;
  /** A score that the sum starts from or comes to. */
  isScore?: boolean;
}

/** The largest lines, then one that sums up the rest. */
function shortened<Item extends { points: number }>(
  items: Item[],
  word: (item: Item) => Omit<Line, 'points'>,
  wordRest: (count: number) => string,
): Line[] {
  const { shown, rest } = largest(items, MOST_LINES);
  const lines = shown.map((item) => ({ ...word(item), points: item.points }));
  return rest.length > 0 ? [...lines, { text: wordRest(rest.length), points: totalOf(rest) }] : lines;
}

const scoreLine = ({ t, format }: Sheet, day: string, score: number): Line => ({
  text: t('why.scoreOn', { day: format.date(day) }),
  points: rounded(score),
  isScore: true,
});

function drawSum(sheet: Sheet, heading: Heading, contextTitle: string, lines: Line[]) {
  const { t, format } = sheet;
  const columns: TableColumn<Line>[] = [
    { title: t('reportWhy.what'), cell: ({ text, isScore }) => ({ text: leftToRight(text), bold: isScore }) },
    { title: contextTitle, width: 160, cell: ({ context = '' }) => ({ text: context, color: COLORS.muted }) },
    {
      title: t('reportWhy.points'),
      width: 52,
      align: 'right',
      cell: ({ points, isScore }) =>
        isScore
          ? { text: format.decimal(points), bold: true }
          : { text: format.change(points), color: colorOfChange(points) },
    },
  ];
  drawTable(sheet, columns, lines, heading, { isKeptWhole: true });
}

export function drawLosses(sheet: Sheet, { explanation }: Report): void {
  const { t } = sheet;
  const { day, score, cap } = explanation;
  if (day === null || score === null) return;

  const { losses, bonus, capped } = balanceLosses(explanation, score);
  const adjustments = [
    { text: t('why.causes.bonus'), points: bonus },
    { text: wordCap(t, cap), points: capped },
  ];
  drawSum(sheet, { title: t('why.losses'), note: t('reportWhy.lossesNote') }, t('report.stale.source'), [
    { text: t('why.fullMarks'), points: FULL_MARKS, isScore: true },
    ...shortened(
      losses,
      (loss) => ({ text: wordLoss(t, loss), context: t(`sources.${loss.source}`) }),
      (count) => t('why.smallerLosses', { count }),
    ),
    ...adjustments.filter(({ points }) => points !== 0),
    scoreLine(sheet, day, score),
  ]);
}

export function drawReasons(sheet: Sheet, { explanation: { day, score, from, changes } }: Report): void {
  const { t } = sheet;
  if (day === null || score === null) return;

  const title = t('why.reasonsTitle');
  const reasons = from ? balance(from.score, changes, score) : [];
  if (!from || reasons.length === 0) {
    sheet.heading({ title });
    sheet.paragraph(from ? t('why.unmoved') : t('why.noEarlierScore'));
    return;
  }
  drawSum(sheet, { title, note: t('reportWhy.reasonsNote') }, t('reportWhy.cause'), [
    scoreLine(sheet, from.day, from.score),
    ...shortened(
      reasons,
      (reason) => ({ text: wordReason(t, reason), context: wordContext(t, reason) }),
      (count) => t('why.smallerReasons', { count }),
    ),
    scoreLine(sheet, day, score),
  ]);
}
