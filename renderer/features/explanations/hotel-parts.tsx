import { Anchor } from '@mantine/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import {
  listExplainedHotels,
  type HotelPart,
  type LineName,
  type Loss,
  type Reason,
} from '#contract/calls/explanations.ts';
import { balance, totalOf } from '#contract/breakdown.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { Line, Lines } from './breakdown.tsx';
import type { Hotel, Question } from './question.ts';

const MOST_HOTELS = 5;
/** Rounding moves a line by less than this. */
const ROUNDING = 0.025;

interface Props {
  /** With its points as shown, which the hotels' parts add up to. */
  line: Loss | Reason;
  question: Question & { tag?: string };
  onHotel: (hotel: Hotel) => void;
  /** The scores have changed since the line was read. It must keep its identity between renders. */
  onOutdated: () => unknown;
}

/** A loss is sent as a positive number, and shown as a negative one. */
const signed = (parts: HotelPart[], line: Loss | Reason) =>
  'kind' in line ? parts : parts.map((part) => ({ ...part, points: -part.points }));

function Parts({ parts, points, onHotel }: { parts: HotelPart[]; points: number } & Pick<Props, 'onHotel'>) {
  const { t } = useTranslation();
  return (
    <Lines
      lines={balance(0, parts, points)}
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

function LoadedParts({ line, question, onHotel, onOutdated }: Props) {
  const { kind, source, criterion, category, false_positive }: LineName = line;
  const answer = useCall(listExplainedHotels, {
    query: { ...question, kind, source, criterion, category, false_positive },
  });
  const { data, refetch } = answer;
  const isOutdated = !!data && Math.abs(totalOf(signed(data.hotels, line)) - line.points) > ROUNDING;
  // The two were read at different times, and either may be the older.
  useEffect(() => {
    if (isOutdated) void Promise.all([refetch(), onOutdated()]);
  }, [isOutdated, refetch, onOutdated]);

  return (
    <Loaded query={answer}>
      {({ hotels }) => <Parts parts={signed(hotels, line)} points={line.points} onHotel={onHotel} />}
    </Loaded>
  );
}

/** The hotels behind one line of the mean, each of which leads to its own explanation. */
export function HotelParts(props: Props) {
  const { line, onHotel } = props;
  // A server of the first release sends them with every line.
  if (line.hotels) return <Parts parts={signed(line.hotels, line)} points={line.points} onHotel={onHotel} />;
  return <LoadedParts {...props} />;
}
