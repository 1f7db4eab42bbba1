// What both views show of a hotel.
import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { ListedHotel } from '#contract/calls/hotels.ts';
import { formatPercent } from '#renderer/shared/format.ts';
import classes from './hotels.module.css';

function StatusMark({ children }: { children: string }) {
  return (
    <Badge component="span" color="gray" size="xs" flex="none">
      {children}
    </Badge>
  );
}

/** A sold hotel has no dashboard. */
export function NameCell({ hotel, tabIndex }: { hotel: ListedHotel; tabIndex?: number }) {
  const { t } = useTranslation();
  const { pid, name, status, is_visible } = hotel;
  const label = { className: classes.name, title: name, tabIndex, children: name };
  return (
    <div className={classes.named}>
      {status === 'sold' ? <span {...label} /> : <Link to={`/dashboard?hotel=${pid}`} {...label} />}
      {status !== 'open' && <StatusMark>{t(`hotelList.status.${status}`)}</StatusMark>}
      {!is_visible && <StatusMark>{t('hotelList.hidden')}</StatusMark>}
    </div>
  );
}

export function ScoreCell({ hotel: { overall, provisional, status } }: { hotel: ListedHotel }) {
  const { t } = useTranslation();
  if (overall === null) {
    return (
      <span className={classes.figure} data-tone={status === 'open' ? 'warning' : 'quiet'}>
        {t('hotelList.noScore')}
      </span>
    );
  }
  return (
    <>
      <div className={classes.score}>{formatPercent(overall)}</div>
      {provisional && (
        <div className={classes.note} data-tone="warning" title={t('marks.provisionalHint')}>
          {t('marks.provisional')}
        </div>
      )}
    </>
  );
}
