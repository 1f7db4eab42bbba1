import { Checkbox } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { type Hotel, hotelFilter, isOffered } from '#renderer/shared/hotels/hotel-options.ts';
import { AnswerRow } from './answer-list.tsx';
import type { Target } from './mapping.ts';
import type { HotelName } from './questions.ts';
import { TargetSelect } from './target-select.tsx';

interface Props extends HotelName {
  hotels: Hotel[];
  value: Target;
  onChange: (target: Target) => void;
}

export function HotelNameRow({ name, rows, suggestion, hotels, value, onChange }: Props) {
  const { t } = useTranslation();
  const offered = hotels.filter((hotel) => isOffered(hotel) || hotel.pid === value);
  const codes = new Map(offered.map(({ pid, code }) => [String(pid), code]));

  return (
    <AnswerRow name={name} rows={rows}>
      <TargetSelect
        aria-label={name}
        placeholder={t('ownImport.hotels.choose')}
        clearable
        options={offered.map((hotel) => ({ value: String(hotel.pid), label: hotel.name }))}
        filter={hotelFilter((pid) => codes.get(pid))}
        value={value}
        onChange={onChange}
      />
      {suggestion && (
        <Checkbox
          size="xs"
          mt={6}
          label={t('ownImport.hotels.suggested', { name: suggestion.name })}
          checked={value === suggestion.pid}
          onChange={(event) => onChange(event.currentTarget.checked ? suggestion.pid : undefined)}
        />
      )}
    </AnswerRow>
  );
}
