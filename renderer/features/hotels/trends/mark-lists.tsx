import { Anchor, Text, Title } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Trends } from '#contract/calls/trends.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { CAP_SIGN, WEIGHT_SIGN, type MarkActions } from './chart-layers.tsx';
import classes from './trends.module.css';

interface ListProps {
  title: string;
  sign: ReactNode;
  none: string;
  marks: { key: string | number; day: string; text: string; action?: () => void }[];
}

function MarkList({ title, sign, none, marks }: ListProps) {
  const titleId = useId();
  return (
    <div>
      <Title order={3} size="sm" id={titleId}>
        <svg viewBox="-7 -7 14 14" width={14} height={14} className={classes.sign} aria-hidden>
          {sign}
        </svg>
        {title}
      </Title>
      {marks.length === 0 ? (
        <Text size="sm" c="dimmed">
          {none}
        </Text>
      ) : (
        // It takes the focus so that it can be scrolled by keyboard.
        <ul className={classes.marks} aria-labelledby={titleId} tabIndex={marks[0]?.action ? undefined : 0}>
          {marks.toReversed().map(({ key, day, text, action }) => (
            <li key={key}>
              <time dateTime={day}>{formatDate(day)}</time>
              {action ? (
                <Anchor
                  component="button"
                  inherit
                  ta="left"
                  aria-label={`${text}, ${formatDate(day)}`}
                  onClick={action}
                >
                  {text}
                </Anchor>
              ) : (
                <span>{text}</span>
              )}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** The chart's marks in words, newest first. */
export function MarkLists({ trends, openHistory, openCaps }: MarkActions & { trends: Trends }) {
  const { t } = useTranslation();
  return (
    <div className={classes.markLists}>
      <MarkList
        title={t('trends.marks.weights')}
        sign={<path d={WEIGHT_SIGN} className={classes.weightSign} />}
        none={t('trends.marks.noWeights')}
        marks={trends.weight_changes.map(({ version, day, reason }) => ({
          key: version,
          day,
          text: reason ?? t('trends.marks.noReason'),
          action: openHistory,
        }))}
      />
      <MarkList
        title={t('trends.marks.caps')}
        sign={<path d={CAP_SIGN} className={classes.capSign} />}
        none={t('trends.marks.noCaps')}
        marks={trends.caps.map(({ day, hotels: count }) => ({
          key: day,
          day,
          text: t('trends.marks.capped', { count }),
          action: () => openCaps(day),
        }))}
      />
    </div>
  );
}
