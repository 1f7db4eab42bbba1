import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { createSearchParams, useNavigate } from 'react-router-dom';
import type { Summary } from '#contract/calls/dashboard.ts';
import type { Property } from '#contract/calls/properties.ts';
import classes from './dashboard.module.css';
import { LeaderboardCard } from './leaderboard-card.tsx';
import { ScoreCard } from './score-card.tsx';
import { TopCard } from './top-card.tsx';

/** The cards that other features contribute, for the chosen hotel or the overall view. */
export interface OtherCards {
  renderReport: (hotel: Property | null) => ReactNode;
  renderQuests: (hotel: Property | null) => ReactNode;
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

export function Cards({
  hotel,
  summary,
  renderReport,
  renderQuests,
}: OtherCards & { hotel: Property | null; summary: Summary }) {
  const { metrics } = summary;
  const details = hotel && <DetailsButton hotel={hotel} />;
  return (
    <div className={classes.columns}>
      <div>
        <ScoreCard kind="awareness" metrics={metrics} actions={details} />
        <ScoreCard kind="compliance" metrics={metrics} actions={details} />
      </div>
      <div>
        <ScoreCard kind="overall" metrics={metrics} />
        <ScoreCard kind="experience" metrics={metrics} actions={details} />
      </div>
      <div>
        {renderReport(hotel)}
        <TopCard entries={summary.top7days} chosenPid={hotel?.pid} />
      </div>
      <div className={classes.halves}>
        <LeaderboardCard hotel={hotel} summary={summary} />
        {renderQuests(hotel)}
      </div>
    </div>
  );
}
