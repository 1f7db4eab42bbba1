import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { wordDays } from '#contract/evidence-words.ts';
import { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { NOTE, PAGE } from '#server/outputs/reports/pdf/style.ts';
import { translator } from '#server/platform/translation/translate.ts';
import type { Index } from './contents.ts';
import { drawCover } from './cover.ts';
import { drawFiles } from './files.ts';
import { drawHotels } from './hotels.ts';
import { drawOwnSources } from './own-sources.ts';
import { drawRequirement } from './requirement.ts';
import { voiceOf } from './style.ts';

function drawFooters(sheet: Sheet, title: string): void {
  const pages = sheet.doc.bufferedPageRange().count;
  const line = { x: PAGE.left, y: PAGE.bottom + 22, width: PAGE.width };
  for (let page = 1; page <= pages; page++) {
    sheet.doc.switchToPage(page - 1);
    sheet.rule(line.y - 7);
    sheet.write(title, line, NOTE);
    sheet.write(sheet.t('evidenceIndex.page', { page, pages }), line, { ...NOTE, align: 'right' });
  }
}

export async function drawIndex(index: Index): Promise<Uint8Array> {
  const { evidence } = index;
  // The evidence brings own sources' names, as they were in its period.
  const sheet = new Sheet(index.language, index.takenAt, translator);
  const title = `${sheet.t('evidenceIndex.title')} · ${wordDays(voiceOf(sheet), evidence)}`;

  drawCover(sheet, index);
  for (const requirement of evidence.requirements) {
    drawRequirement(sheet, requirement, evidence);
    await yieldToOthers();
  }
  drawOwnSources(sheet, evidence);
  drawHotels(sheet, evidence);
  drawFiles(sheet, index.files);
  drawFooters(sheet, title);
  return sheet.finish(title);
}
