import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { Checklist } from './checklist.tsx';

export function SetupPage() {
  const { t } = useTranslation();
  if (!useFeature('hotels')) return <Navigate to="/dashboard" replace />;
  return (
    <Page title={t('setup.page')} back={{ to: '/hotels' }}>
      <Checklist />
    </Page>
  );
}
