import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, Outlet } from 'react-router-dom';
import { useMe } from '#renderer/shared/api/me.ts';
import { toast } from '#renderer/shared/toast.tsx';

/** A courtesy only: the server refuses the calls behind these screens anyway. */
export function AdminGate() {
  const { t } = useTranslation();
  const isAdmin = useMe().is_admin;
  useEffect(() => {
    if (!isAdmin) toast.error(t('shell.accessDenied'), { id: 'access-denied' });
  }, [isAdmin, t]);
  return isAdmin ? <Outlet /> : <Navigate to="/" replace />;
}
