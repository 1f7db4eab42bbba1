import { SegmentedControl } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { MonthSelect, YearSelect } from '#renderer/shared/components/period-selects.tsx';
import { upperCase } from '#renderer/shared/format.ts';
import { FIRST_YEAR, type Month } from '#renderer/shared/months.ts';

const MODES = ['month', 'year'] as const;

export interface Period extends Month {
  mode: (typeof MODES)[number];
}

export function PeriodChoice({ period, onChange }: { period: Period; onChange: (period: Period) => void }) {
  const { t } = useTranslation();
  return (
    <>
      <SegmentedControl
        aria-label={t('leaderboard.period')}
        data={MODES.map((mode) => ({ value: mode, label: upperCase(t(`common.${mode}`)) }))}
        value={period.mode}
        onChange={(mode) => onChange({ ...period, mode })}
      />
      {period.mode === 'month' && (
        <MonthSelect value={period.month} onChange={(month) => onChange({ ...period, month })} />
      )}
      <YearSelect from={FIRST_YEAR} value={period.year} onChange={(year) => onChange({ ...period, year })} />
    </>
  );
}
