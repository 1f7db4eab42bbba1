import { useTranslation } from 'react-i18next';
import type { BuiltInSource } from '#contract/catalogue/index.ts';
import { RefreshButton } from '../frame/refresh-button.tsx';
import { SourcePage } from '../frame/source-page.tsx';
import { CoreWeights } from './core-weights.tsx';
import { WeightsOverview } from './weights-overview.tsx';

export function ScoresPage({ source }: { source: BuiltInSource }) {
  const { t } = useTranslation();
  return (
    <SourcePage description={t('scoreEdit.description')} actions={<RefreshButton />}>
      <WeightsOverview>
        <CoreWeights source={source} />
      </WeightsOverview>
    </SourcePage>
  );
}
