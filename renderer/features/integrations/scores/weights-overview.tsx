import { useTranslation } from 'react-i18next';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import classes from '../frame/columns.module.css';
import { usePlace } from '../frame/place.ts';
import { CoreWeights } from './core-weights.tsx';
import { SourceShares } from './source-shares.tsx';

/** The source's weights, beside its share of the overall score. */
export function WeightsOverview() {
  const { t } = useTranslation();
  const { source } = usePlace();
  const knowsAllSources = useFeature('core-weights');
  return (
    <div className={classes.columns}>
      <div className={classes.main}>
        <CoreWeights />
      </div>
      {knowsAllSources && (
        <Section className={classes.aside} title={t('shares.title')} description={t('shares.description')}>
          <SourceShares source={source} />
        </Section>
      )}
    </div>
  );
}
