import { Select } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { BLIND_SPOTS } from '#contract/calls/hotels.ts';
import { type Address, STATUS_CHOICES } from './address.ts';

const USUAL = 'usual';

/** One choice among the statuses and the blind spots, since only an open hotel has any of those. */
export function ShowSelect({ address: { filters, change } }: { address: Address }) {
  const { t } = useTranslation();
  const optionOf = (value: string) => ({ value, label: t(`hotelList.show.${value}`) });
  return (
    <Select
      aria-label={t('hotelList.show.label')}
      data={[
        ...[USUAL, ...STATUS_CHOICES].map(optionOf),
        { group: t('hotelList.show.blindSpots'), items: BLIND_SPOTS.map(optionOf) },
      ]}
      value={filters.lacks ?? filters.status ?? USUAL}
      onChange={(chosen) =>
        change({
          status: STATUS_CHOICES.find((status) => status === chosen),
          lacks: BLIND_SPOTS.find((spot) => spot === chosen),
        })
      }
      allowDeselect={false}
      leftSection={<IconFilter size={16} aria-hidden />}
      comboboxProps={{ keepMounted: false }}
      maxDropdownHeight={360}
      w={240}
      maw="100%"
    />
  );
}
