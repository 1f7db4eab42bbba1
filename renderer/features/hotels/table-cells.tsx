// Plain elements, since the table has thousands of cells. Only what needs a look has a colour.
import { IconAlertTriangle } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { type HotelRow, lacksAgents } from '#contract/calls/hotels.ts';
import { findingsAddress } from '#renderer/shared/findings/addresses.ts';
import { DASH, formatChange, formatCount, formatPercent } from '#renderer/shared/format.ts';
import classes from './hotels.module.css';
import { findingCount } from './words.ts';

interface Props {
  hotel: HotelRow;
}

const Quiet = ({ children = DASH }: { children?: string }) => (
  <span className={classes.figure} data-tone="quiet">
    {children}
  </span>
);

const FINDING_FILTERS = { urgent: { severity: 'urgent' }, overdue: { overdue: 'true' } } as const;

export function FindingsCell({ hotel, kind }: Props & { kind: keyof typeof FINDING_FILTERS }) {
  const { t } = useTranslation();
  const count = findingCount(hotel, kind);
  if (!count) return <Quiet>{formatCount(count)}</Quiet>;
  return (
    <Link
      to={findingsAddress({ hotel: hotel.pid, ...FINDING_FILTERS[kind] })}
      className={classes.count}
      data-kind={kind}
      aria-label={t(`hotelList.findings.${kind}`, { count, hotel: hotel.name })}
    >
      {formatCount(count)}
    </Link>
  );
}

export function CapNote({ hotel: { cap } }: Props) {
  const { t } = useTranslation();
  if (cap === null) return null;
  return (
    <div className={classes.note} data-tone="bad" title={t('record.cappedHint')}>
      {t('record.capped', { cap: formatCount(cap) })}
    </div>
  );
}

/** Scores drift by less than this from week to week. */
const NOTABLE_POINTS = 3;

/** A rise is no good news while something is urgent. */
export function ChangeCell({ hotel, points }: Props & { points: number | null }) {
  if (points === null || Math.abs(points) < NOTABLE_POINTS || (points > 0 && hotel.urgent > 0))
    return <Quiet>{formatChange(points)}</Quiet>;
  return (
    <span className={classes.figure} data-tone={points < 0 ? 'bad' : 'good'}>
      {formatChange(points)}
    </span>
  );
}

export function PeersCell({ hotel: { peers } }: Props) {
  const { t } = useTranslation();
  if (!peers) return <Quiet />;
  return (
    <span title={t('hotelList.peers.median', { count: peers.hotels, value: peers.value })}>
      {formatPercent(peers.median)}
    </span>
  );
}

/** It is rounded down, so that only a full one reads 100%. */
export function CoverageCell({ hotel: { coverage } }: Props) {
  if (coverage === null) return <Quiet />;
  return (
    <span className={classes.figure} data-tone={coverage < 100 ? 'warning' : 'quiet'}>
      {formatPercent(Math.floor(coverage))}
    </span>
  );
}

export function AgentsCell({ hotel }: Props) {
  const { t } = useTranslation();
  const { agents, expected_machines: expected } = hotel;
  if (expected === null) return agents === null ? <Quiet /> : formatCount(agents);

  const text = t('hotelList.agents.of', { agents: agents ?? 0, expected });
  if (!lacksAgents(hotel)) return text;
  return (
    <span className={classes.figure} data-tone="warning">
      <IconAlertTriangle size={13} title={t('hotelList.agents.short')} />
      {text}
    </span>
  );
}
