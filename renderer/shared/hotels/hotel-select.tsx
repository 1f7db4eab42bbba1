import { Select, type SelectProps } from '@mantine/core';
import { IconBuilding } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { upperCase } from '../format.ts';
import { type Hotel, hotelFilter, isOffered } from './hotel-options.ts';

const OVERALL = 'overall';

interface Props<H> extends Pick<SelectProps, 'label' | 'placeholder' | 'size' | 'w' | 'disabled' | 'error'> {
  hotels: H[];
  /** The chosen hotel's pid, or null for the overall view. */
  value: number | null;
  onChange: (hotel: H | null) => void;
  /** Whether the first option is OVERALL. */
  withOverall?: boolean;
}

/** Without a `placeholder`, the overall view reads OVERALL. */
export function HotelSelect<H extends Hotel>({
  hotels,
  value,
  onChange,
  withOverall = true,
  ...select
}: Props<H>) {
  const { t } = useTranslation();
  const offered = hotels.filter((hotel) => isOffered(hotel) || hotel.pid === value);
  const byValue = new Map(offered.map((hotel) => [String(hotel.pid), hotel]));
  const options = [...byValue].map(([value, hotel]) => ({ value, label: upperCase(hotel.name) }));
  const unchosen = withOverall && !select.placeholder ? OVERALL : null;

  return (
    <Select
      aria-label={select.label ? undefined : t('hotels.property')}
      data={withOverall ? [{ value: OVERALL, label: t('hotels.overall') }, ...options] : options}
      value={value === null ? unchosen : String(value)}
      onChange={(chosen) => onChange(byValue.get(chosen ?? OVERALL) ?? null)}
      searchable
      selectFirstOptionOnChange
      filter={hotelFilter((value) => byValue.get(value)?.code)}
      // So that typing replaces the chosen name.
      onFocus={(event) => event.currentTarget.select()}
      onClick={(event) => event.currentTarget.select()}
      nothingFoundMessage={t('hotels.noMatch')}
      leftSection={<IconBuilding size={16} aria-hidden />}
      maxDropdownHeight={360}
      // A closed list would otherwise render an option for each hotel, at every switch.
      comboboxProps={{ keepMounted: false }}
      w={320}
      maw="100%"
      {...select}
    />
  );
}
