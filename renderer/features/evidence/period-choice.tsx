import { IconCalendar } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { day } from '#contract/fields.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { isOffered, PeriodSelect } from '#renderer/shared/components/period-select.tsx';
import type { Days, PeriodUnit } from '#renderer/shared/periods.ts';

const UNITS: PeriodUnit[] = ['quarters', 'months'];

interface Props {
  value: Partial<Days>;
  onChange: (days: Partial<Days>) => void;
}

export function PeriodChoice({ value, onChange }: Props) {
  const { t } = useTranslation();
  const [wantsOther, setWantsOther] = useState(false);
  const isOther = wantsOther || !isOffered(UNITS, value);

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
      <PeriodSelect
        aria-label={t('evidencePage.period')}
        w={220}
        leftSection={<IconCalendar size={16} aria-hidden />}
        units={UNITS}
        value={value}
        other={{ label: t('evidencePage.otherDays'), isChosen: isOther, onChoose: () => setWantsOther(true) }}
        onChange={({ days }) => {
          setWantsOther(false);
          onChange(days);
        }}
      />
      {isOther && dayInput('from')}
      {isOther && dayInput('to')}
    </>
  );
}
