import { Button, Group } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { addDays, today } from '#renderer/shared/days.ts';
import classes from './explanation.module.css';
import type { Question } from './question.ts';

const SPANS = [1, 7, 30];

const FIELD = { size: 'xs', className: classes.day } as const;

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
    onChange({ ...question, to: day, from: from < day ? from : addDays(day, -1) });

  return (
    <Group gap="sm">
      <Button.Group>
        {SPANS.map((days) => {
          const start = addDays(to, -days);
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
        {...FIELD}
        label={t('explanation.from')}
        value={from}
        maxDate={addDays(to, -1)}
        onChange={(day) => day && onChange({ ...question, from: day })}
      />
      <DayInput
        {...FIELD}
        label={t('explanation.to')}
        value={to}
        maxDate={today()}
        onChange={(day) => day && endOn(day)}
      />
    </Group>
  );
}
