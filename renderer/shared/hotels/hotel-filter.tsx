import { useTranslation } from 'react-i18next';
import { wordError } from '../api/problem.ts';
import { useHotelList } from './hotel-list.ts';
import { HotelSelect } from './hotel-select.tsx';

interface Props {
  value: number | undefined;
  /** Gives the hotel's pid as an address holds it. */
  onChange: (pid: string | null) => void;
}

/** Narrows a list to one hotel, hidden ones included. It is absent for a user who has no other. */
export function HotelFilter({ value, onChange }: Props) {
  const { t } = useTranslation();
  const { data, error } = useHotelList({ withHidden: true });
  const hotels = data?.properties ?? [];
  const isOnlyOwn = hotels.length <= 1 && (value === undefined || value === hotels[0]?.pid);
  if (isOnlyOwn && !error) return null;
  return (
    <HotelSelect
      w={220}
      placeholder={value ? t('attestations.filters.oneHotel') : t('attestations.filters.anyHotel')}
      hotels={hotels}
      error={error && wordError(error)}
      value={value ?? null}
      onChange={(hotel) => onChange(hotel && String(hotel.pid))}
    />
  );
}
