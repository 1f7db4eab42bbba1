import { Anchor } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Loss } from '#contract/calls/explanations.ts';
import { balance } from '#contract/breakdown.ts';
import { Line, Lines } from './breakdown.tsx';
import type { Hotel } from './question.ts';

const MOST_HOTELS = 5;

interface Props {
  hotels: NonNullable<Loss['hotels']>;
  /** The line's points as shown, which the hotels' parts add up to. */
  points: number;
  onHotel: (hotel: Hotel) => void;
}

/** The hotels behind one line of the mean, each of which leads to its own explanation. */
export function HotelParts({ hotels, points, onHotel }: Props) {
  const { t } = useTranslation();
  return (
    <Lines
      lines={balance(0, hotels, points)}
      most={MOST_HOTELS}
      wordRest={(count) => t('why.otherHotels', { count })}
      renderLine={(hotel) => (
        <Line key={hotel.pid} points={hotel.points}>
          <Anchor component="button" inherit ta="start" onClick={() => onHotel(hotel)}>
            {hotel.name}
          </Anchor>
        </Line>
      )}
    />
  );
}
