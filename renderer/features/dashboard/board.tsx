import { Card } from '@mantine/core';
import { IconTag } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Summary } from '#contract/calls/dashboard.ts';
import type { Property } from '#contract/calls/properties.ts';
import { Empty } from '#renderer/shared/components/states.tsx';
import { isOpen } from '#renderer/shared/hotels/status.ts';
import { Cards, type OtherCards } from './cards.tsx';
import { UnscoredWarning } from './census.tsx';
import { FirstSteps } from './first-steps.tsx';
import { StatusNote } from './status-note.tsx';

export interface BoardSlots extends OtherCards {
  /** Takes the cards' place on the overall view until there is a score. */
  newGroup?: ReactNode;
}

interface Props extends BoardSlots {
  hotel: Property | null;
  tag?: string;
  summary: Summary;
  hasHotels: boolean;
}

/** The cards, after whatever must be known to read them. With nothing to show, the reason takes their place. */
export function Board({ hasHotels, newGroup, ...cards }: Props) {
  const { t } = useTranslation();
  const { hotel, tag, summary } = cards;
  const isScored = summary.metrics.length > 0;

  if (!isScored && tag) {
    const why = summary.hotels?.total ? 'noneScored' : 'noneTagged';
    return (
      <Card flex={1}>
        <Empty icon={IconTag} title={t(`census.${why}.title`)} hint={t(`census.${why}.hint`)} />
      </Card>
    );
  }
  if (!isScored && !hotel && newGroup) return newGroup;

  return (
    <>
      {hotel ? <StatusNote hotel={hotel} /> : <UnscoredWarning summary={summary} />}
      {!isScored && (!hotel || isOpen(hotel)) && <FirstSteps hasHotels={hasHotels} />}
      <Cards {...cards} />
    </>
  );
}
