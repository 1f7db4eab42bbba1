import { Select, type SelectProps } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { calendarDate, monthName, upperCase } from '../format.ts';

interface Props extends Pick<SelectProps, 'label' | 'size' | 'w' | 'flex' | 'disabled'> {
  value: number;
  onChange: (value: number) => void;
}

function NumberSelect({ value, onChange, ...select }: Props & Pick<SelectProps, 'data' | 'aria-label'>) {
  return (
    <Select value={String(value)} onChange={(chosen) => chosen && onChange(Number(chosen))} {...select} />
  );
}

/** Months are 1 to 12. */
export function MonthSelect(props: Props) {
  const { t } = useTranslation();
  const months = Array.from({ length: 12 }, (_, index) => ({
    value: String(index + 1),
    label: upperCase(monthName(index + 1)),
  }));
  return <NumberSelect aria-label={t('common.month')} w={140} data={months} {...props} />;
}

/** From this year back to `from`. */
export function YearSelect({ from, ...props }: Props & { from: number }) {
  const { t } = useTranslation();
  const { year } = calendarDate();
  const years = Array.from({ length: Math.max(1, year - from + 1) }, (_, index) => String(year - index));
  return <NumberSelect aria-label={t('common.year')} w={96} data={years} {...props} />;
}
