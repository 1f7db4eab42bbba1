// What both views show of a hotel.
import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { HeatRow, ListedHotel } from '#contract/calls/hotels.ts';
import { formatCount, formatPercent } from '#renderer/shared/format.ts';
import classes from './hotels.module.css';

function StatusMark({ children }: { children: string }) {
  return (
    <Badge component="span" color="gray" size="xs" flex="none">
      {children}
    </Badge>
  );
}

/** A sold hotel has no dashboard. */
export function NameCell({
  hotel,
  tabIndex,
  children,
}: {
  hotel: ListedHotel;
  tabIndex?: number;
  children?: ReactNode;
}) {
  const { t } = useTranslation();
  const { pid, name, status, is_visible } = hotel;
  const label = { className: classes.name, title: name, tabIndex, children: name };
  return (
    <div className={classes.named}>
      {status === 'sold' ? <span {...label} /> : <Link to={`/dashboard?hotel=${pid}`} {...label} />}
      {children}
      {status !== 'open' && <StatusMark>{t(`hotelStatus.names.${status}`)}</StatusMark>}
      {!is_visible && <StatusMark>{t('hotelList.hidden')}</StatusMark>}
    </div>
  );
}

/** A category can keep most of its points with live ransomware in it. */
export function UrgentCount({ hotel: { name, urgent } }: { hotel: HeatRow }) {
  const { t } = useTranslation();
  return (
    <span
      className={classes.count}
      data-kind="urgent"
      title={t('hotelList.findings.urgent', { count: urgent, hotel: name })}
    >
      {formatCount(urgent)}
    </span>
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
