import { Alert, Group, Stack, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Property } from '#contract/calls/properties.ts';
import { useMeta } from '#renderer/shared/api/meta.ts';
import { usePageTitle } from '#renderer/shared/components/page.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { useUrgent } from '#renderer/shared/findings/use-urgent.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { useChosenHotel, withPid } from '#renderer/shared/hotels/chosen-hotel.ts';
import { useChosenTag } from '#renderer/shared/hotels/chosen-tag.ts';
import { FixesLink } from '#renderer/shared/hotels/fixes-link.tsx';
import { HotelSelect } from '#renderer/shared/hotels/hotel-select.tsx';
import { isOpen } from '#renderer/shared/hotels/status.ts';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { FreshnessMarks } from '#renderer/shared/scores/record-marks.tsx';
import { askAhead } from './ask-ahead.ts';
import { Board, type BoardSlots } from './board.tsx';
import { CensusLink, isMostlyUnscored } from './census.tsx';
import classes from './dashboard.module.css';
import { Notices } from './notices.tsx';
import { useSummary } from './use-summary.ts';

interface Props extends BoardSlots {
  /** At the end of the row that holds the hotel's selector. */
  renderActions: (tag?: string) => ReactNode;
  /** What is urgent, above all else. It shows whether or not there is a score. */
  renderBanner: (hotel: Property | null, tag?: string) => ReactNode;
}

function ChosenView({
  choice,
  renderActions,
  renderBanner,
  ...slots
}: Props & { choice: ReturnType<typeof useChosenHotel> }) {
  const { t } = useTranslation();
  const { hotel, hotels } = choice;
  const tagChoice = useChosenTag();
  const tag = hotel ? undefined : tagChoice.tag;
  const { features } = useMeta();
  const query = useSummary(hotel?.pid ?? null, tag);
  const current = query.isPlaceholderData ? undefined : query.data;
  const latest = current?.metrics[0];
  // A hotel that has lost its last source gets no more records.
  const lastScoredOn =
    hotel && isOpen(hotel) && latest?.day && formatDate(latest.day) !== formatDate(query.dataUpdatedAt)
      ? latest.day
      : null;
  // A closed hotel's data is never marked stale, and a record of an earlier day says nothing of today's coverage.
  const isWatched = hotel ? isOpen(hotel) && !lastScoredOn : current?.hotels?.scored !== 0;
  const urgent = useUrgent(hotel, tag);
  const isOnFire = hotel !== null && Boolean(urgent.data?.total);

  function choose(chosen: Property | null) {
    // The server answers while the page follows the new address.
    void askAhead(features, chosen);
    choice.select.onChange(chosen);
  }

  return (
    <>
      <Group gap="xs" className={classes.bar}>
        <HotelSelect
          {...choice.select}
          onChange={choose}
          placeholder={t('dashboard.choose')}
          w={{ base: 320, lg: 360 }}
        />
        {hotel ? <FixesLink hotel={hotel} /> : <TagSelect {...tagChoice.select} />}
        <Group gap={6} fz="xs" c="dimmed" className={classes.freshness} justify="flex-end">
          {latest && isWatched && <FreshnessMarks metric={latest} />}
        </Group>
        <Group ml="auto" gap="xs">
          {current?.hotels && <CensusLink census={current.hotels} tag={tag} />}
          {renderActions(tag)}
        </Group>
      </Group>
      {renderBanner(hotel, tag)}
      {choice.isUnavailable && (
        <Alert color="yellow" py={8} flex="none">
          {t('dashboard.unavailable')}
        </Alert>
      )}
      {lastScoredOn && (
        <Alert role="note" color="yellow" py={8} flex="none">
          {t('census.hotelNoneToday', { day: formatDate(lastScoredOn) })}
        </Alert>
      )}
      <Notices />
      <Loaded query={query}>
        {(summary) => (
          <div
            className={classes.board}
            data-doubtful={isOnFire || lastScoredOn !== null || isMostlyUnscored(summary) || undefined}
            aria-busy={query.isPlaceholderData}
            inert={query.isPlaceholderData}
          >
            <Board
              hotel={withPid(hotels, summary.pid) ?? null}
              tag={summary.tag}
              summary={summary}
              hasHotels={hotels.length > 0}
              {...slots}
            />
          </div>
        )}
      </Loaded>
    </>
  );
}

export function Dashboard(props: Props) {
  const { t } = useTranslation();
  const choice = useChosenHotel();
  usePageTitle(t('navigation.dashboard'));

  return (
    <Stack gap="sm" flex="1 0 auto">
      <VisuallyHidden component="h1">{t('navigation.dashboard')}</VisuallyHidden>
      <Loaded query={choice.query}>{() => <ChosenView choice={choice} {...props} />}</Loaded>
    </Stack>
  );
}
