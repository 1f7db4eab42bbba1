import { Button, Group } from '@mantine/core';
import { DatePickerInput, type DatePickerInputProps } from '@mantine/dates';
import '@mantine/dates/styles.css';
import 'dayjs/locale/fr';
import { useTranslation } from 'react-i18next';
import { currentLanguage } from '#renderer/shared/language.ts';
import classes from './explanation.module.css';
import { daysBefore, type Question, today } from './question.ts';

const SPANS = [1, 7, 30];

function DayInput(input: DatePickerInputProps) {
  const { t } = useTranslation();
  return (
    <DatePickerInput
      size="xs"
      className={classes.day}
      valueFormat="DD/MM/YYYY"
      locale={currentLanguage()}
      maxLevel="month"
      weekendDays={[]}
      ariaLabels={{ previousMonth: t('calendar.previous'), nextMonth: t('calendar.next') }}
      {...input}
    />
  );
}

export function DayChoice({
  question,
  onChange,
}: {
  question: Question;
  onChange: (asked: Question) => void;
}) {
  const { t } = useTranslation();
  const { from, to } = question;
  const endOn = (day: string) =>
    onChange({ ...question, to: day, from: from < day ? from : daysBefore(day, 1) });

  return (
    <Group gap="sm">
      <Button.Group>
        {SPANS.map((days) => {
          const start = daysBefore(to, days);
          return (
            <Button
              key={days}
              size="xs"
              px={10}
              variant={from === start ? 'filled' : 'default'}
              aria-pressed={from === start}
              onClick={() => onChange({ ...question, from: start })}
            >
              {t('explanation.days', { count: days })}
            </Button>
          );
        })}
      </Button.Group>
      <DayInput
        label={t('explanation.from')}
        value={from}
        maxDate={daysBefore(to, 1)}
        onChange={(day) => day && onChange({ ...question, from: day })}
      />
      <DayInput
        label={t('explanation.to')}
        value={to}
        maxDate={today()}
        onChange={(day) => day && endOn(day)}
      />
    </Group>
  );
}
