import { useTranslation } from 'react-i18next';
import { RefreshButton } from '../frame/refresh-button.tsx';
import { SourcePage } from '../frame/source-page.tsx';
import { WeightsOverview } from './weights-overview.tsx';

export function ScoresPage() {
  const { t } = useTranslation();
  return (
    <SourcePage description={t('scoreEdit.description')} actions={<RefreshButton />}>
      <WeightsOverview />
    </SourcePage>
  );
}
