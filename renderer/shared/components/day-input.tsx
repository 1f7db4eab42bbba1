import { DateInput, type DateInputProps } from '@mantine/dates';
import '@mantine/dates/styles.css';
import 'dayjs/locale/fr';
import { useTranslation } from 'react-i18next';
import { day } from '#contract/fields.ts';
import { currentLanguage } from '../language.ts';

const TYPED_DAY = /^(\d\d)\/(\d\d)\/(\d{4})$/;

export const parseTyped = (text: string) =>
  day.safeParse(text.trim().replace(TYPED_DAY, '$3-$2-$1')).data ?? null;

/** A day, typed as the app shows days or picked from a calendar. Its value is YYYY-MM-DD. */
export function DayInput(props: DateInputProps) {
  const { t } = useTranslation();
  return (
    <DateInput
      valueFormat="DD/MM/YYYY"
      dateParser={parseTyped}
      placeholder={t('dayInput.format')}
      locale={currentLanguage()}
      ariaLabels={{ previousMonth: t('calendar.previous'), nextMonth: t('calendar.next') }}
      clearButtonProps={{ 'aria-label': t('dayInput.clear') }}
      maxLevel="month"
      weekendDays={[]}
      {...props}
    />
  );
}
