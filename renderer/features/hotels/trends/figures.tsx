// Every figure opens its rows.
import { Anchor, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { findingsAddress, type FindingFilters } from '#renderer/shared/findings/addresses.ts';
import { DASH, formatDecimal } from '#renderer/shared/format.ts';
import { meanBetween, type Look, type Open, type Opened } from './lines.ts';
import classes from './trends.module.css';
import { wordDays } from './words.ts';

export function ScoreFigure({ open, ...opened }: Opened & { open: Open }) {
  const { t } = useTranslation();
  const { line, first, last } = opened;
  const score = meanBetween(line, first, last);
  if (score === null) {
    return (
      <Text span inherit c="dimmed">
        {DASH}
      </Text>
    );
  }
  const label = t('trends.figure', {
    value: formatDecimal(score),
    name: line.name,
    days: wordDays(t, first, last),
  });
  return (
    <Anchor
      component="button"
      inherit
      className={classes.figure}
      aria-label={label}
      onClick={() => open(opened)}
    >
      {formatDecimal(score)}
    </Anchor>
  );
}

interface FindingsFigureProps {
  filters: FindingFilters;
  /** What it is, and of which days, for someone who hears it out of its table. */
  name: string;
  days: string;
  children: string;
}

export function FindingsFigure({ filters, name, days, children: value }: FindingsFigureProps) {
  const { t } = useTranslation();
  return (
    <Anchor
      component={Link}
      to={findingsAddress(filters)}
      inherit
      className={classes.figure}
      aria-label={t('trends.figure', { value, name, days })}
    >
      {value}
    </Anchor>
  );
}

export function Sample({ look: { color, width, dashes } }: { look: Look }) {
  return (
    <svg width={34} height={8} className={classes.sample} aria-hidden>
      <path d="M2 4h30" stroke={color} strokeWidth={width} strokeDasharray={dashes} strokeLinecap="round" />
    </svg>
  );
}
