import type { Evidence, Requirement } from '#contract/calls/evidence.ts';
import { wordDays, wordNotCovered, wordTitle } from '#contract/evidence-words.ts';
import { STANDARDS } from '#contract/requirements.ts';
import { parseTag } from '#contract/tags.ts';
import { DASH } from '#server/outputs/reports/pdf/format.ts';
import { isolate, leftToRight } from '#server/outputs/reports/pdf/runs.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS, NOTE, PAGE } from '#server/outputs/reports/pdf/style.ts';
import { drawTable, type TableColumn } from '#server/outputs/reports/pdf/table.ts';
import type { Index } from './contents.ts';
import { statusCell, voiceOf } from './style.ts';

const BAND_HEIGHT = 64;
const LABEL_WIDTH = 70;

function drawBand(sheet: Sheet): void {
  const { doc, t } = sheet;
  const line = { x: PAGE.left, y: 25, width: PAGE.width };
  doc.rect(0, 0, doc.page.width, BAND_HEIGHT).fill(COLORS.accent);
  sheet.write(t('common.product'), line, { size: 12, bold: true, color: COLORS.white });
  sheet.write(t('evidenceIndex.title'), line, { size: 12, color: COLORS.white, align: 'right' });
  sheet.y = BAND_HEIGHT + 28;
}

function drawFact(sheet: Sheet, label: string, parts: string[]): void {
  const box = { x: PAGE.left + LABEL_WIDTH, y: sheet.y, width: PAGE.width - LABEL_WIDTH };
  sheet.write(label, { x: PAGE.left, y: sheet.y, width: LABEL_WIDTH }, { color: COLORS.muted });
  sheet.y += sheet.write(leftToRight(parts.map(isolate).join(' · ')), box) + 4;
}

function drawScope(sheet: Sheet, { evidence, hotels, tags, takenBy, takenAt, timeZone, language }: Index) {
  const { t } = sheet;
  const locale = language === 'en' ? 'en-GB' : language;
  const period = wordDays(voiceOf(sheet), evidence);
  // A tag says which part of the group it is.
  const choice = hotels === 'group' && tags.length > 0 ? [] : [t(`evidenceIndex.scopes.${hotels}`)];

  sheet.paragraph(period, { size: 20, bold: true });
  sheet.y += 8;
  drawFact(sheet, t('evidenceIndex.scope'), [
    t('evidence.hotels', { count: evidence.hotels.length }),
    ...tags.map((tag) => t('tagSelect.tag', parseTag(tag))),
    ...choice,
  ]);
  drawFact(sheet, t('evidenceIndex.period'), [period, timeZone]);
  drawFact(sheet, t('evidenceIndex.taken'), [
    takenBy,
    takenAt.toLocaleString(locale, { dateStyle: 'long', timeStyle: 'short', timeZone }),
  ]);
  sheet.y += 6;
  sheet.paragraph(t('evidenceIndex.about'), NOTE);
}

function drawNotCovered(sheet: Sheet, { not_covered, is_unfinished }: Evidence): void {
  const { t } = sheet;
  const warning = { color: COLORS.warning, bold: true };
  sheet.heading({ title: t('evidence.notCovered.title') });
  if (is_unfinished) sheet.paragraph(t('evidence.unfinished'), warning);
  for (const stretch of not_covered) sheet.paragraph(wordNotCovered(voiceOf(sheet), stretch), warning);
  if (not_covered.length === 0) sheet.paragraph(t('evidenceIndex.allCovered'));
}

function drawOverview(sheet: Sheet, evidence: Evidence): void {
  const { t } = sheet;
  const columns: TableColumn<Requirement>[] = [
    { title: STANDARDS.pci, width: 104, cell: ({ pci }) => pci.join(', ') },
    { title: STANDARDS.cis, width: 82, cell: ({ cis }) => cis.join(', ') || DASH },
    { title: t('evidenceIndex.signal'), cell: (requirement) => wordTitle(t, requirement, evidence) },
    { title: t('evidenceIndex.status'), width: 124, cell: ({ status }) => statusCell(sheet, status) },
  ];
  drawTable(sheet, columns, evidence.requirements, {
    title: t('evidenceIndex.overview'),
    note: t('evidence.judgement'),
  });
}

export function drawCover(sheet: Sheet, index: Index): void {
  drawBand(sheet);
  drawScope(sheet, index);
  drawNotCovered(sheet, index.evidence);
  drawOverview(sheet, index.evidence);
}
