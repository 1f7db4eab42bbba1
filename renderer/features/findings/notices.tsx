// What the reader must know before taking a short list for good news.
import { Alert, Anchor } from '@mantine/core';
import { IconHistoryOff } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { listHotels, type HotelRow } from '#contract/calls/hotels.ts';
import type { FindingView } from '#contract/finding-view.ts';
import { pathOf } from '#renderer/shared/api/client.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { Stale } from '#renderer/shared/components/states.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import { useIsDeleted } from '#renderer/shared/sources/use-is-deleted.ts';
import { useCoverage } from './use-coverage.ts';

const MOST_NAMED = 2;

export function CoverageNotice({ view }: { view: FindingView }) {
  const { t } = useTranslation();
  const { data, error, refetch } = useCoverage(view);
  const isDeleted = useIsDeleted();
  // It has no data anywhere now, and its history is whole.
  if (view.source && isDeleted(view.source)) return null;
  if (error)
    return <Stale onRetry={refetch}>{t('findings.coverage.failed', { cause: wordError(error) })}</Stale>;
  if (!data || data.unwatched.length + data.partial.length === 0) return null;

  const word = (kind: 'unwatched' | 'partial', hotels: HotelRow[]) => {
    if (hotels.length === 0) return '';
    const named = hotels.map(({ name }) => name).join(', ');
    const who = hotels.length > MOST_NAMED ? t('findings.coverage.hotels', { count: hotels.length }) : named;
    const isOfSource = kind === 'unwatched' && view.source;
    const sentence = isOfSource
      ? t('findings.coverage.withoutSource', { hotels: who, source: t(`sources.${view.source}`) })
      : t(`findings.coverage.${kind}`, { hotels: who });
    return `${sentence} `;
  };
  const among = view.hotel ? { search: data.hotels[0]?.name, status: 'all' } : { tag: view.tag?.[0] };

  return (
    <Stale>
      <strong>{view.as_of ? t('findings.coverage.titleOfPast') : t('findings.coverage.title')}</strong>{' '}
      {word('unwatched', data.unwatched)}
      {word('partial', data.partial)}
      <Anchor
        component={Link}
        to={pathOf(listHotels, { query: { ...among, sort: 'worst' } })}
        inherit
        c="inherit"
        underline="always"
      >
        {t('findings.coverage.see')}
      </Anchor>
    </Stale>
  );
}

export function EarlyDayNotice({ day, wholeFrom }: { day: string; wholeFrom: string }) {
  const { t } = useTranslation();
  return (
    <Alert
      color="red"
      py={8}
      flex="none"
      icon={<IconHistoryOff size={18} aria-hidden />}
      title={t('findings.history.early', { day: formatDate(day) })}
    >
      {t('findings.history.earlyHint', { day: formatDate(wholeFrom) })}
    </Alert>
  );
}
