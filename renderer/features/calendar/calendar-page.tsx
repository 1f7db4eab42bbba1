import { Alert, Card, Group } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { MonthSelect, YearSelect } from '#renderer/shared/components/period-selects.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { calendarDate } from '#renderer/shared/format.ts';
import { useChosenHotel } from '#renderer/shared/hotels/chosen-hotel.ts';
import { HotelSelect } from '#renderer/shared/hotels/hotel-select.tsx';
import { addMonths, FIRST_YEAR, type Month, thisMonth } from '#renderer/shared/months.ts';
import { MonthGrid } from './month-grid.tsx';
import { useMonthEvents } from './use-month-events.ts';

function MonthChoice({ value, onChange }: { value: Month; onChange: (month: Month) => void }) {
  const { t } = useTranslation();
  const stepTo = (month: Month) =>
    ({
      variant: 'default',
      size: 36,
      disabled: month.year < FIRST_YEAR || month.year > calendarDate().year,
      onClick: () => onChange(month),
    }) as const;
  return (
    <Group gap="xs" wrap="nowrap">
      <IconButton label={t('calendar.previous')} icon={IconChevronLeft} {...stepTo(addMonths(value, -1))} />
      <MonthSelect value={value.month} onChange={(month) => onChange({ ...value, month })} />
      <YearSelect from={FIRST_YEAR} value={value.year} onChange={(year) => onChange({ ...value, year })} />
      <IconButton label={t('calendar.next')} icon={IconChevronRight} {...stepTo(addMonths(value, 1))} />
    </Group>
  );
}

function HotelMonth({ pid, month }: { pid: number | undefined; month: Month }) {
  const { t } = useTranslation();
  return (
    <Loaded query={useMonthEvents(pid, month)}>
      {(events) => (
        <>
          {events.metrics.length === 0 && (
            <Alert role="note" color="gray" py={8} flex="none">
              {t('calendar.empty')}
            </Alert>
          )}
          <Card padding={0} flex="1 0 auto">
            <MonthGrid month={month} events={events} namesHotels={pid === undefined} />
          </Card>
        </>
      )}
    </Loaded>
  );
}

export function CalendarPage() {
  const { t } = useTranslation();
  const { hotel, select, query } = useChosenHotel();
  const [month, setMonth] = useState(thisMonth);

  return (
    <Page
      title={t('navigation.calendar')}
      description={t('calendar.about')}
      actions={
        <>
          <HotelSelect {...select} w={280} />
          <MonthChoice value={month} onChange={setMonth} />
        </>
      }
    >
      <Loaded query={query}>{() => <HotelMonth pid={hotel?.pid} month={month} />}</Loaded>
    </Page>
  );
}
