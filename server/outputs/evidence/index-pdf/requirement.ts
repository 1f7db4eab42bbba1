import type { Evidence, Requirement } from '#contract/calls/evidence.ts';
import { wordExtent, wordGap, wordLimit, wordSupport, wordTitle } from '#contract/evidence-words.ts';
import { numbersOf, type RequirementId } from '#contract/requirements.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS, NOTE, PAGE } from '#server/outputs/reports/pdf/style.ts';
import { drawHotelsOfGap } from './hotels.ts';
import { statusCell, voiceOf } from './style.ts';

const INDENT = 10;
/** Keeps a heading, a label or a gap on the page of what follows it. */
const ROOM = { heading: 90, label: 44, gap: 40 };

const OF_FINDINGS = ['findings.csv', 'exceptions.csv', 'sources.csv', 'outages.csv'];
const OF_MACHINES = ['machines.csv', ...OF_FINDINGS];
const OF_ATTESTATIONS = ['attestations.csv', 'attestation-files.csv', 'ticks.csv', 'not-applicable.csv'];
const FILES: Partial<Record<RequirementId, string[]>> = {
  agents: OF_MACHINES,
  applications: OF_MACHINES,
  encryption: OF_MACHINES,
  logs: ['sources.csv', 'outages.csv'],
};

function wordFiles({ t }: Sheet, { id, source }: Requirement): string {
  const files = (FILES[id] ?? (source ? OF_FINDINGS : OF_ATTESTATIONS)).join(', ');
  return t('evidenceIndex.rowsIn', { files });
}

function drawLabel(sheet: Sheet, label: string): void {
  sheet.y += 5;
  sheet.makeRoom(ROOM.label);
  sheet.paragraph(label, { size: 8, bold: true, color: COLORS.muted });
}

function drawPoint(sheet: Sheet, text: string): void {
  const width = PAGE.width - INDENT;
  sheet.makeRoom(Math.max(ROOM.gap, sheet.heightOf(text, width)));
  sheet.doc.circle(PAGE.left + 2.5, sheet.y + 5.5, 1.3).fill(COLORS.muted);
  sheet.y += sheet.write(text, { x: PAGE.left + INDENT, y: sheet.y, width }) + 3;
}

function drawGaps(sheet: Sheet, { gaps }: Requirement, evidence: Evidence): void {
  const { t } = sheet;
  drawLabel(sheet, t('evidence.gapsTitle'));
  if (gaps.length === 0) sheet.paragraph(t('evidence.noGapsFound'));
  for (const gap of gaps) {
    const words = wordGap(t, gap, evidence);
    drawPoint(sheet, gap.hotels.length > 0 ? `${words} (${wordExtent(t, gap)})` : words);
    drawHotelsOfGap(sheet, gap, evidence, INDENT);
    sheet.y += 3;
  }
}

export function drawRequirement(sheet: Sheet, requirement: Requirement, evidence: Evidence): void {
  const { t } = sheet;
  const title = wordTitle(t, requirement, evidence);
  sheet.heading({ title, note: numbersOf(requirement).join('  ·  ') }, ROOM.heading);
  const status = statusCell(sheet, requirement.status);
  sheet.paragraph(status.text, status);

  drawLabel(sheet, t('evidence.supports'));
  if (!requirement.support) sheet.paragraph(t('evidence.nothingSupports'));
  for (const line of wordSupport(voiceOf(sheet), requirement, evidence)) drawPoint(sheet, line);
  drawGaps(sheet, requirement, evidence);

  sheet.y += 3;
  sheet.paragraph(`${t('evidence.doesNotShow')} ${wordLimit(t, requirement, evidence)}`);
  sheet.paragraph(wordFiles(sheet, requirement), NOTE);
}
