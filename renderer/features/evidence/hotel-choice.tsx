import { MultiSelect } from '@mantine/core';
import { IconBuilding } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { listProperties } from '#contract/calls/properties.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { hotelFilter } from '#renderer/shared/hotels/hotel-options.ts';

interface Props {
  /** Pids. None means all. */
  value: string[];
  onChange: (pids: string[]) => void;
}

/** Unlike other pickers it offers sold hotels, whose past an assessor may ask for. */
export function HotelChoice({ value, onChange }: Props) {
  const { t } = useTranslation();
  const { data, error } = useCall(listProperties);
  const byPid = new Map(data?.properties.map((hotel) => [String(hotel.pid), hotel]));
  return (
    <MultiSelect
      aria-label={t('hotels.add')}
      placeholder={t('hotels.add')}
      leftSection={<IconBuilding size={16} aria-hidden />}
      data={Array.from(byPid, ([pid, { name }]) => ({ value: pid, label: name }))}
      value={value}
      onChange={onChange}
      error={error && wordError(error)}
      searchable
      filter={hotelFilter((pid) => byPid.get(pid)?.code)}
      nothingFoundMessage={t('hotels.noMatch')}
      checkIconPosition="right"
      comboboxProps={{ keepMounted: false }}
      styles={{ pillsList: { maxHeight: '5rem', overflowY: 'auto' } }}
      miw={220}
      maw="min(100%, 30rem)"
    />
  );
}
