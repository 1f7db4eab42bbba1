import { Group, Text } from '@mantine/core';
import { IconBuildingCommunity, IconSearchOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Census } from '#contract/calls/dashboard.ts';
import { parseTag } from '#contract/tags.ts';
import { FittedCard } from '#renderer/shared/components/fitted-card.tsx';
import { Empty, type Loadable, Loaded, Stale } from '#renderer/shared/components/states.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import type { Filters } from './address.ts';
import classes from './hotels.module.css';

function NoHotels({ filters: { search, tag, status, lacks } }: { filters: Filters }) {
  const { t } = useTranslation();
  const title = t('hotelList.empty.noMatch');
  if (search) return <Empty icon={IconSearchOff} title={title} hint={t('table.noMatch', { search })} />;
  if (lacks ?? status) return <Empty icon={IconSearchOff} title={title} hint={t('hotelList.empty.widen')} />;
  if (tag) return <Empty icon={IconSearchOff} title={title} hint={t('hotelList.empty.tag', parseTag(tag))} />;
  return (
    <Empty icon={IconBuildingCommunity} title={t('hotelList.empty.none')} hint={t('hotelList.empty.add')} />
  );
}

interface Counts extends Census {
  day: string;
  counted: Census;
}

/** The dashboard's count leads here, so it is repeated wherever the list holds more hotels than it. */
function ScoredCount({ counts: { scored, total, counted } }: { counts: Counts }) {
  const { t } = useTranslation();
  return (
    <Group component="output" gap="xs" className="figures" style={{ rowGap: 0 }}>
      <Text span size="sm" fw={600}>
        {t('hotelList.scored', { scored, count: total })}
      </Text>
      {counted.total > 0 && counted.total < total && (
        <Text span size="sm" c="dimmed">
          {t('hotelList.counted', { ...counted })}
        </Text>
      )}
    </Group>
  );
}

interface Props<Answer> {
  query: Loadable<Answer> & { isPlaceholderData: boolean };
  filters: Filters;
  /** Beside the count. */
  controls?: ReactNode;
  children: (answer: Answer) => ReactNode;
}

/** What the views share: their states, and how many of the hotels have a score. */
export function ViewCard<Answer extends Counts>({ query, filters, controls, children }: Props<Answer>) {
  const { t } = useTranslation();
  const isOld = ({ day }: Counts) => formatDate(day) !== formatDate(query.dataUpdatedAt);
  return (
    <div className={classes.view}>
      <FittedCard>
        <Loaded query={query}>
          {(answer) =>
            answer.total === 0 ? (
              <NoHotels filters={filters} />
            ) : (
              <>
                {!query.isPlaceholderData && isOld(answer) && (
                  <Stale>{t('hotelList.old', { day: formatDate(answer.day) })}</Stale>
                )}
                <Group justify="space-between" gap="xs" className={classes.bar}>
                  <ScoredCount counts={answer} />
                  {controls}
                </Group>
                {children(answer)}
              </>
            )
          }
        </Loaded>
      </FittedCard>
    </div>
  );
}
