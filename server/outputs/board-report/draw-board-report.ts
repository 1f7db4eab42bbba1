import type { Language } from '#contract/fields.ts';
import { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import type { Translator } from '#server/platform/translation/translate.ts';
import type { BoardReport } from './data/gather.ts';
import { below, BODY, SECTION_GAP, splitAt } from './pdf/layout.ts';
import { drawBestFixes } from './sections/best-fixes.ts';
import { drawChart } from './sections/chart.ts';
import { drawExposures } from './sections/exposures.ts';
import { drawFrame, subjectOf, titleOf } from './sections/frame.ts';
import { drawHeadline } from './sections/headline.ts';
import { drawKeyFigures } from './sections/key-figures.ts';
import { drawMovers } from './sections/movers.ts';
import { drawSideBySide } from './sections/side-by-side.ts';
import { drawWork } from './sections/work.ts';

const CHART_WIDTH = 440;
const SIDES_WIDTH = 414;
const LEAST_WORK_HEIGHT = 160;

function drawFirstPage(sheet: Sheet, report: BoardReport) {
  drawFrame(sheet, report, 1);
  const rest = drawKeyFigures(sheet, drawHeadline(sheet, BODY, report), report);
  const [left, right] = splitAt(below(rest, 14), CHART_WIDTH);
  drawChart(sheet, left, report);
  drawMovers(sheet, right, report);
}

function drawSecondPage(sheet: Sheet, report: BoardReport) {
  drawFrame(sheet, report, 2);
  const [left, right] = splitAt(BODY, SIDES_WIDTH);
  drawBestFixes(sheet, below(drawSideBySide(sheet, left, report), SECTION_GAP), report);
  const { y } = drawExposures(sheet, { ...right, height: right.height - LEAST_WORK_HEIGHT }, report);
  drawWork(sheet, below(right, y - right.y + SECTION_GAP), report);
}

export function drawBoardReport(
  report: BoardReport,
  language: Language,
  translator: Translator,
): Promise<Uint8Array> {
  const sheet = new Sheet(language, report.madeAt, translator, 'landscape');
  drawFirstPage(sheet, report);
  sheet.doc.addPage();
  drawSecondPage(sheet, report);
  return sheet.finish(`${titleOf(sheet, report)} · ${subjectOf(sheet, report)}`);
}
