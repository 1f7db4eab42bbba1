import { Select } from '@mantine/core';
import { IconCalendar } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { day } from '#contract/fields.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { calendarDate, monthName } from '#renderer/shared/format.ts';
import { type Month, thisMonth } from '#renderer/shared/months.ts';
import { type Days, offeredPeriods } from './periods.ts';

const OTHER = 'other';

interface Props {
  value: Partial<Days>;
  onChange: (days: Partial<Days>) => void;
}

const keyOf = ({ from, to }: Partial<Days>) => `${from} ${to}`;

const optionsOf = (periods: Days[], labelOf: (first: Month) => string) =>
  periods.map((days) => ({ value: keyOf(days), label: labelOf(calendarDate(days.from)) }));

export function PeriodChoice({ value, onChange }: Props) {
  const { t } = useTranslation();
  const [wantsOther, setWantsOther] = useState(false);
  const { months, quarters } = offeredPeriods(thisMonth());
  const offered = [...months, ...quarters];
  const isOther = wantsOther || !offered.some((days) => keyOf(days) === keyOf(value));

  function choose(key: string | null) {
    const chosen = offered.find((days) => keyOf(days) === key);
    setWantsOther(!chosen);
    if (chosen) onChange(chosen);
  }

  const dayInput = (end: keyof Days) => (
    <DayInput
      w={160}
      aria-label={t(`audit.${end}`)}
      leftSection={t(`audit.${end}`)}
      leftSectionWidth={48}
      value={day.safeParse(value[end]).data ?? null}
      onChange={(chosen) => {
        setWantsOther(true);
        if (chosen) onChange({ from: value.from, to: value.to, [end]: chosen });
      }}
    />
  );

  return (
    <>
      <Select
        aria-label={t('evidencePage.period')}
        w={190}
        maxDropdownHeight={360}
        leftSection={<IconCalendar size={16} aria-hidden />}
        data={[
          { value: OTHER, label: t('evidencePage.otherDays') },
          {
            group: t('evidencePage.quarters'),
            items: optionsOf(quarters, ({ year, month }) =>
              t('evidencePage.quarter', { year, quarter: Math.ceil(month / 3) }),
            ),
          },
          {
            group: t('evidencePage.months'),
            items: optionsOf(months, ({ year, month }) => `${monthName(month)} ${year}`),
          },
        ]}
        value={isOther ? OTHER : keyOf(value)}
        onChange={choose}
      />
      {isOther && dayInput('from')}
      {isOther && dayInput('to')}
    </>
  );
}
