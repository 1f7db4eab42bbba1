import { useTranslation } from 'react-i18next';
import { calendarDate, monthName } from '#renderer/shared/format.ts';
import { currentLanguage } from '#renderer/shared/language.ts';
import type { Month } from '#renderer/shared/months.ts';
import classes from './calendar.module.css';
import { DayCell } from './day-cell.tsx';
import { type MonthEvents, WEEK_LENGTH, weeksOf } from './month-days.ts';

/** 1 January 2024 was a Monday. */
const weekdayNames = () =>
  Array.from({ length: WEEK_LENGTH }, (_, index) =>
    new Date(2024, 0, 1 + index).toLocaleString(currentLanguage(), { weekday: 'long' }),
  );

interface Props {
  month: Month;
  events: MonthEvents;
  namesHotels: boolean;
}

export function MonthGrid({ month, events, namesHotels }: Props) {
  const { t } = useTranslation();
  const today = calendarDate();
  const isThisMonth = today.year === month.year && today.month === month.month;
  const weekdays = weekdayNames();

  return (
    <table
      className={classes.month}
      aria-label={t('calendar.label', { month: monthName(month.month), year: month.year })}
    >
      <thead>
        <tr>
          {weekdays.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {weeksOf(month, events).map((week) => (
          <tr key={week.find(Boolean)?.number}>
            {week.map((day, weekday) => (
              <td key={weekdays[weekday]}>
                {day && (
                  <DayCell
                    day={day}
                    isToday={isThisMonth && day.number === today.day}
                    namesHotels={namesHotels}
                  />
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
