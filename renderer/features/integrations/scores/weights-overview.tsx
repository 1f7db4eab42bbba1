import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import classes from '../frame/columns.module.css';
import { usePlace } from '../frame/place.ts';
import { SourceShares } from './source-shares.tsx';

/** The source's weights, which are its children, beside its share of the overall score. */
export function WeightsOverview({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const { source } = usePlace();
  const knowsAllSources = useFeature('core-weights');
  return (
    <div className={classes.columns}>
      <Stack className={classes.main}>{children}</Stack>
      {knowsAllSources && (
        <Stack className={classes.aside}>
          <Section title={t('shares.title')} description={t('shares.description')}>
            <SourceShares source={source} />
          </Section>
        </Stack>
      )}
    </div>
  );
}
