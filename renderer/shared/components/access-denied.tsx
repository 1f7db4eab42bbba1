import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import { toast } from '../toast.tsx';

/** Stands in for a screen that the user may not open: it says so, and leads away. */
export function AccessDenied({ to = '/' }: { to?: string }) {
  const { t } = useTranslation();
  useEffect(() => {
    toast.error(t('shell.accessDenied'), { id: 'access-denied' });
  }, [t]);
  return <Navigate to={to} replace />;
}
