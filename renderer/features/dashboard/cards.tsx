import { Button, Group } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { createSearchParams, useNavigate } from 'react-router-dom';
import type { Summary } from '#contract/calls/dashboard.ts';
import type { Property } from '#contract/calls/properties.ts';
import type { ScoreKind } from '#renderer/shared/scores/records.ts';
import classes from './dashboard.module.css';
import { LeaderboardCard } from './leaderboard-card.tsx';
import { ScoreCard } from './score-card.tsx';
import { TopCard } from './top-card.tsx';

/** The cards that other features contribute, for the chosen hotel or the overall view, which a tag may narrow. */
export interface OtherCards {
  renderReport: (hotel: Property | null, tag?: string) => ReactNode;
  renderQuests: (hotel: Property | null, tag?: string) => ReactNode;
  renderWhy: (hotel: Property | null, score: ScoreKind, tag?: string) => ReactNode;
}

function DetailsButton({ hotel }: { hotel: Property }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const search = createSearchParams({ propertyId: String(hotel.pid), propertyCode: hotel.code });
  return (
    <Button
      variant="light"
      size="compact-xs"
      px={8}
      onClick={() => void navigate(`/details?${search.toString()}`)}
    >
      {t('dashboard.details')}
    </Button>
  );
}

export const Cards = memo(function Cards({
  hotel,
  tag,
  summary,
  renderReport,
  renderQuests,
  renderWhy,
}: OtherCards & { hotel: Property | null; tag?: string; summary: Summary }) {
  const { metrics } = summary;
  function scoreCard(kind: ScoreKind) {
    const actions = (
      <Group gap={4} flex="none" wrap="nowrap">
        {metrics.length > 0 && renderWhy(hotel, kind, tag)}
        {hotel && kind !== 'overall' && <DetailsButton hotel={hotel} />}
      </Group>
    );
    return <ScoreCard kind={kind} metrics={metrics} actions={actions} />;
  }

  return (
    <div className={classes.columns}>
      {scoreCard('awareness')}
      {scoreCard('compliance')}
      {scoreCard('overall')}
      {scoreCard('experience')}
      <div className={classes.tall}>
        {renderReport(hotel, tag)}
        <TopCard summary={summary} chosenPid={hotel?.pid} />
      </div>
      <LeaderboardCard hotel={hotel} tag={tag} summary={summary} />
      {renderQuests(hotel, tag)}
    </div>
  );
});
