import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Severity } from '#contract/catalogue/index.ts';

const LOOKS = {
  urgent: { color: 'red', variant: 'filled' },
  high: { color: 'red', variant: 'light' },
  medium: { color: 'yellow', variant: 'light' },
  low: { color: 'gray', variant: 'light' },
} satisfies Record<Severity, object>;

export function SeverityBadge({ severity }: { severity: Severity }) {
  const { t } = useTranslation();
  return <Badge {...LOOKS[severity]}>{t(`severities.${severity}`)}</Badge>;
}
