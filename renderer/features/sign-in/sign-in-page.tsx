import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import { hasServer, useHostState } from '#renderer/shared/host/host-state.ts';
import { SignIn } from './sign-in.tsx';

export function SignInPage() {
  const { t } = useTranslation();
  const host = useHostState();
  if (!hasServer(host)) return <Navigate to="/welcome" replace />;
  if (host.signedIn) return <Navigate to="/" replace />;
  return <SignIn title={t('signIn.title')} description={t('signIn.description')} />;
}
