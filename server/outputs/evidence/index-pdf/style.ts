import type { EvidenceStatus } from '#contract/calls/evidence.ts';
import type { Voice } from '#contract/evidence-words.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS } from '#server/outputs/reports/pdf/style.ts';
import type { Cell } from '#server/outputs/reports/pdf/table.ts';

/** None is green, which would read as a pass. */
const STATUS_COLORS = { no_evidence: COLORS.bad, gaps: COLORS.warning, no_gaps_found: COLORS.accent };

export const statusCell = ({ t }: Sheet, status: EvidenceStatus): Cell => ({
  text: t(`evidence.statuses.${status}`),
  bold: true,
  color: STATUS_COLORS[status],
});

export const voiceOf = ({ t, format }: Sheet): Voice => ({ t, formatDay: format.date });
