import { Select, type SelectProps } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { monthName } from '../format.ts';
import { thisMonth } from '../months.ts';
import { offeredPeriods, type Days, type Period, type PeriodUnit } from '../periods.ts';

const OTHER = 'other';

const keyOf = ({ from, to }: Partial<Days>) => `${from} ${to}`;

const findPeriod = (units: PeriodUnit[], key: string | null) =>
  units.flatMap((unit) => offeredPeriods(thisMonth(), unit)).find(({ days }) => keyOf(days) === key);

export const isOffered = (units: PeriodUnit[], days: Partial<Days>) =>
  findPeriod(units, keyOf(days)) !== undefined;

interface Props extends Omit<SelectProps, 'data' | 'value' | 'onChange'> {
  units: PeriodUnit[];
  value: Partial<Days>;
  onChange: (period: Period) => void;
  /** A choice of the screen's own, which comes first. */
  other?: { label: string; isChosen: boolean; onChoose: () => void };
}

/** The latest years, quarters or months. Any other days show the placeholder. */
export function PeriodSelect({ units, value, onChange, other, ...select }: Props) {
  const { t } = useTranslation();

  function nameOf(unit: PeriodUnit, { year, quarter, month }: Period) {
    if (unit === 'quarters') return t('periodSelect.quarter', { year, quarter });
    return unit === 'years' ? String(year) : `${monthName(month)} ${year}`;
  }
  const groups = units.map((unit) => ({
    group: t(`periodSelect.units.${unit}`),
    items: offeredPeriods(thisMonth(), unit).map((period, back) => ({
      value: keyOf(period.days),
      label: back === 0 ? t('periodSelect.toDate', { period: nameOf(unit, period) }) : nameOf(unit, period),
    })),
  }));

  function choose(key: string | null) {
    const period = findPeriod(units, key);
    if (period) onChange(period);
    else other?.onChoose();
  }

  const chosen = isOffered(units, value) ? keyOf(value) : null;
  return (
    <Select
      data={other ? [{ value: OTHER, label: other.label }, ...groups] : groups}
      value={other?.isChosen ? OTHER : chosen}
      onChange={choose}
      allowDeselect={false}
      maxDropdownHeight={360}
      comboboxProps={{ keepMounted: false }}
      {...select}
    />
  );
}
