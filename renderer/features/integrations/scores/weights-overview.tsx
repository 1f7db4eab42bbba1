import { Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import classes from '../frame/columns.module.css';
import { usePlace } from '../frame/place.ts';
import { CoreWeights } from './core-weights.tsx';
import { ExpectedSourcesSection } from './expected-sources-section.tsx';
import { SourceShares } from './source-shares.tsx';

/** The source's weights, beside its share of the overall score. */
export function WeightsOverview() {
  const { t } = useTranslation();
  const { source } = usePlace();
  const knowsAllSources = useFeature('core-weights');
  const hasExpectedSources = useFeature('hotels');
  return (
    <div className={classes.columns}>
      <div className={classes.main}>
        <CoreWeights />
      </div>
      {knowsAllSources && (
        <Stack className={classes.aside}>
          <Section title={t('shares.title')} description={t('shares.description')}>
            <SourceShares source={source} />
          </Section>
          {hasExpectedSources && <ExpectedSourcesSection />}
        </Stack>
      )}
    </div>
  );
}
