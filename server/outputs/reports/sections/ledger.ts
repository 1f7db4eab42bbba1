import { isManual } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { sum } from '#server/scoring/curves.ts';
import type { Report } from '../data/gather.ts';
import type { LedgerLine, MonthLedger, OpenFinding } from '../data/ledger.ts';
import { DASH } from '../pdf/format.ts';
import { isolate } from '../pdf/runs.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { COLORS, NOTE } from '../pdf/style.ts';
import { drawTable, type TableColumn } from '../pdf/table.ts';
import { drawTiles } from '../pdf/tiles.ts';

const COUNTS = ['opened', 'fixed', 'open', 'overdue'] as const;
const TILES_HEIGHT = 60;
const MOST_LINES = 40;

function drawLines(sheet: Sheet, lines: LedgerLine[], isGroup: boolean) {
  const { t, format } = sheet;
  const counts = [...COUNTS, ...(isGroup ? (['hotels'] as const) : [])].map(
    (name): TableColumn<LedgerLine> => ({
      title: t(`reportLedger.counts.${name}`),
      width: 54,
      align: 'right',
      cell: (line) => ({
        text: format.number(line[name]),
        ...(name === 'overdue' && line.overdue > 0 && { color: COLORS.bad }),
      }),
    }),
  );
  const columns: TableColumn<LedgerLine>[] = [
    { title: t('report.findings.finding'), cell: (line) => wordCriterion(t, line) },
    {
      title: t('report.stale.source'),
      width: 88,
      cell: ({ source }) => ({ text: t(`sources.${source}`), color: COLORS.muted, lines: 2 }),
    },
  ];
  drawTable(sheet, [...columns, ...counts], lines.slice(0, MOST_LINES));
  if (lines.length > MOST_LINES)
    sheet.paragraph(t('reportLedger.moreLines', { count: lines.length - MOST_LINES }), NOTE);
}

function drawWorst(sheet: Sheet, { worst, worstOf: open }: MonthLedger, date: string, isGroup: boolean) {
  const { t, format } = sheet;
  const whereOf = ({ source, hotel, subject, detail }: OpenFinding) => {
    const parts = isManual(source) ? [t(`sources.${source}`)] : [subject, detail];
    // A site often has its hotel's name.
    return [...new Set([isGroup ? hotel : '', ...parts])].filter(Boolean).map(isolate).join(' · ');
  };
  const columns: TableColumn<OpenFinding>[] = [
    {
      title: t('reportLedger.severity'),
      width: 56,
      cell: ({ severity }) => ({
        text: t(`severities.${severity}`),
        ...(severity === 'urgent' && { bold: true, color: COLORS.bad }),
      }),
    },
    {
      title: t('report.findings.finding'),
      width: 130,
      cell: (finding) => wordCriterion(t, { ...finding, name: finding.subject }),
    },
    { title: t('reportWhy.where'), cell: whereOf },
    {
      title: t('reportLedger.openedOn'),
      width: 76,
      align: 'right',
      cell: ({ openedOn }) => format.shortDate(openedOn),
    },
    {
      title: t('reportLedger.dueOn'),
      width: 76,
      align: 'right',
      cell: ({ dueOn, isOverdue }) => ({
        text: dueOn ? format.shortDate(dueOn) : DASH,
        ...(isOverdue && { bold: true, color: COLORS.bad }),
      }),
    },
  ];
  drawTable(sheet, columns, worst, {
    title: t(isGroup ? 'reportLedger.urgentOn' : 'reportLedger.openOn', { date }),
    note: open > worst.length ? t('reportLedger.worstOf', { shown: worst.length, open }) : undefined,
  });
}

/** The month's own findings. Days that the ledger lacks are named, and never shown as clean. */
export function drawLedger(sheet: Sheet, { ledger, period, hotel }: Report): void {
  const { t, format } = sheet;
  const { covered, lines, worst } = ledger;
  const title = t('reportLedger.title');
  const warn = (text: string) => sheet.paragraph(text, { color: COLORS.warning });
  const wholeFrom = { date: format.date(ledger.wholeFrom) };
  if (!covered) {
    sheet.heading({ title });
    warn(t('reportLedger.notCovered', wholeFrom));
    return;
  }

  const date = format.date(covered.last);
  const totalOf = (name: (typeof COUNTS)[number]) => sum(lines.map((line) => line[name]));
  const note = t('reportLedger.note', { from: format.date(covered.first), date });
  sheet.heading({ title, note: hotel ? note : `${note} ${t('reportLedger.everyHotel')}` }, 2 * TILES_HEIGHT);
  if (covered.first > period.first) warn(t('reportLedger.partlyCovered', wholeFrom));
  if (lines.length === 0) {
    sheet.paragraph(t('reportLedger.none'), NOTE);
    return;
  }
  const tiles = COUNTS.map((name) => ({
    label: t(`reportLedger.counts.${name}`),
    value: format.number(totalOf(name)),
  }));
  drawTiles(sheet, tiles, 16);
  drawLines(sheet, lines, !hotel);
  if (worst.length > 0) drawWorst(sheet, ledger, date, !hotel);
}
