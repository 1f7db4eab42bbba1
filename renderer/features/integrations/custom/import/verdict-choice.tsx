import { SegmentedControl } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { CheckKind } from '#contract/catalogue/own-sources.ts';
import type { Verdict } from './mapping.ts';

const COLORS: Record<Verdict, string> = { passed: 'green.8', failed: 'red.8', skipped: 'gray.7' };

interface Props {
  label: string;
  kind: CheckKind;
  value: Verdict | undefined;
  onChange: (verdict: Verdict) => void;
}

export function VerdictChoice({ label, kind, value, onChange }: Props) {
  const { t } = useTranslation();
  const options =
    kind === 'share'
      ? (['passed', 'failed', 'skipped'] as const).map((each) => ({
          value: each,
          label: t(`ownImport.verdicts.${each}`),
        }))
      : (['passed', 'failed'] as const).map((each) => ({
          value: each,
          label: t(`ownImport.status.${each}`),
        }));
  // An open check has no total, so it makes the same of both.
  const shown = kind === 'open' && value === 'skipped' ? 'passed' : value;

  return (
    <SegmentedControl<Verdict | ''>
      aria-label={label}
      size="xs"
      fullWidth
      color={shown && COLORS[shown]}
      data={options}
      value={shown ?? ''}
      onChange={(verdict) => verdict && onChange(verdict)}
    />
  );
}
