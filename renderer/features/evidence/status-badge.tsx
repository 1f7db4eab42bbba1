import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { EvidenceStatus } from '#contract/calls/evidence.ts';

/** None is green, which would read as a pass. */
const COLORS = { no_evidence: 'red', gaps: 'yellow', no_gaps_found: 'accent' };

export function StatusBadge({ status, count }: { status: EvidenceStatus; count?: number }) {
  const { t } = useTranslation();
  const label = t(`evidence.statuses.${status}`);
  return (
    <Badge color={COLORS[status]} fz="xs">
      {count === undefined ? label : t('evidencePage.tally', { status: label, count })}
    </Badge>
  );
}
