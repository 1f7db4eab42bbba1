import { useTranslation } from 'react-i18next';
import { Navigate, useSearchParams } from 'react-router-dom';
import { DisputeList } from '#renderer/features/disputes/dispute-list.tsx';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Page } from '#renderer/shared/components/page.tsx';

/** Links to disputes lead to their tab of Work. A server of the first release has no Work, so there the list stands alone. */
export function DisputesPage() {
  const { t } = useTranslation();
  const [filters] = useSearchParams();
  const search = new URLSearchParams([['view', 'disputes'], ...filters]).toString();
  return useFeature('tasks') ? (
    <Navigate to={{ pathname: '/work', search }} replace />
  ) : (
    <Page title={t('disputes.title')} back={{ to: '/dashboard' }}>
      <DisputeList />
    </Page>
  );
}
