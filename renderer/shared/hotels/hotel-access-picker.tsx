import { MultiSelect, type MultiSelectProps, Pill } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { afterChoice, collapsed } from './hotel-access.ts';
import { type Hotel, hotelFilter, isOffered } from './hotel-options.ts';

interface Props extends Pick<
  MultiSelectProps,
  'description' | 'error' | 'disabled' | 'withAsterisk' | 'flex'
> {
  label: string;
  hotels: Hotel[];
  /** What the entries are: users' rights go by code, and quests by pid. */
  by: 'code' | 'pid';
  /** `['all']`, or one entry for each hotel. */
  value: string[];
  onChange: (value: string[]) => void;
  /** False for someone who may choose only among their own hotels. */
  offersAll: boolean;
  /** Turns a selection of no hotel, or of every hotel, into `all`. */
  collapsesToAll?: boolean;
}

export function HotelAccessPicker({
  hotels,
  by,
  value,
  onChange,
  offersAll,
  collapsesToAll,
  ...input
}: Props) {
  const { t } = useTranslation();
  const byEntry = new Map(hotels.map((hotel) => [String(hotel[by]), hotel]));
  const labelOf = (entry: string) =>
    entry === ALL_HOTELS ? t('hotels.all') : (byEntry.get(entry)?.name ?? entry);
  const offered = hotels.filter(isOffered).map((hotel) => String(hotel[by]));
  const change = (entries: string[]) => onChange(collapsesToAll ? collapsed(entries, offered) : entries);
  const choices = [...(offersAll ? [ALL_HOTELS] : []), ...offered];

  return (
    <MultiSelect
      data={choices.map((entry) => ({ value: entry, label: labelOf(entry) }))}
      value={value}
      onOptionSubmit={(chosen) => change(afterChoice(value, chosen))}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Backspace' && currentTarget.value === '') change(value.slice(0, -1));
      }}
      renderPill={({ value: entry = '' }) => (
        <Pill
          withRemoveButton={!input.disabled}
          onRemove={() => change(value.filter((other) => other !== entry))}
          removeButtonProps={{
            'aria-label': t('hotels.remove', { name: labelOf(entry) }),
            'aria-hidden': false,
          }}
        >
          {labelOf(entry)}
        </Pill>
      )}
      searchable
      filter={hotelFilter((entry) => byEntry.get(entry)?.code)}
      placeholder={t('hotels.add')}
      nothingFoundMessage={t('hotels.noMatch')}
      checkIconPosition="right"
      // Upwards, so that the open list does not cover the form's buttons.
      comboboxProps={{ position: 'top' }}
      styles={{ pillsList: { maxHeight: '8rem', overflowY: 'auto' } }}
      {...input}
    />
  );
}
