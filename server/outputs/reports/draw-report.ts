import type { Language } from '#contract/fields.ts';
import type { Translator } from '#server/platform/translation/translate.ts';
import type { Report } from './data/gather.ts';
import { Sheet } from './pdf/sheet.ts';
import { drawBestFixes } from './sections/best-fixes.ts';
import { drawCensus } from './sections/census.ts';
import { drawLosses, drawReasons } from './sections/explanation.ts';
import { drawFooters } from './sections/footers.ts';
import { drawHeader, subjectOf } from './sections/header.ts';
import { drawLedger } from './sections/ledger.ts';
import { drawNoData } from './sections/no-data.ts';
import { drawQuests } from './sections/quests.ts';
import { drawRanking } from './sections/ranking.ts';
import { drawScores } from './sections/scores.ts';
import { drawSources } from './sections/sources.ts';
import { drawStaleSources } from './sections/stale-sources.ts';
import { drawTrend } from './sections/trend.ts';

type Section = (sheet: Sheet, report: Report) => void;

const SECTIONS: Section[] = [
  drawScores,
  drawTrend,
  drawRanking,
  drawLosses,
  drawReasons,
  drawBestFixes,
  drawLedger,
  drawSources,
  drawStaleSources,
  drawQuests,
];

export function drawReport(report: Report, language: Language, translator: Translator): Promise<Uint8Array> {
  const sheet = new Sheet(language, report.madeAt, translator);
  const title = `${subjectOf(sheet, report)} · ${sheet.format.month(report.month)}`;

  drawHeader(sheet, report);
  drawCensus(sheet, report);
  for (const draw of report.days.length > 0 ? SECTIONS : [drawNoData]) draw(sheet, report);
  drawFooters(sheet, report);
  return sheet.finish(title);
}
