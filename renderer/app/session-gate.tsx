import { Button, Center, VisuallyHidden } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Suspense, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useLocation } from 'react-router-dom';
import { SESSION_LIMITS } from '#contract/calls/session.ts';
import { SessionWatch } from '#renderer/features/sign-in/lock/lazy-session-watch.ts';
import { MeContext, sessionQuery } from '#renderer/shared/api/me.ts';
import { metaQuery } from '#renderer/shared/api/meta.ts';
import { useLockState } from '#renderer/shared/api/session-lock.ts';
import { Failed } from '#renderer/shared/components/states.tsx';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { hasServer, useHostState } from '#renderer/shared/host/host-state.ts';
import { setLanguage } from '#renderer/shared/language.ts';
import { useSourceNamesQuery } from '#renderer/shared/sources/own-sources.ts';
import { keepReturnPath } from './return-path.ts';
import { Shell } from './shell/shell.tsx';
import { Waiting } from './waiting.tsx';

/** Loads the app afresh, so that nothing of the last user stays in memory. Their page is gone by now, and cannot object. */
function StartOver() {
  useEffect(() => location.replace('/'), []);
  return <Waiting />;
}

function Unreachable({ error, onRetry }: { error: Error; onRetry: () => unknown }) {
  const { t } = useTranslation();
  const { desktop } = bridge;
  const { isServerLocked } = useHostState();
  return (
    <Center component="main" flex={1}>
      <VisuallyHidden component="h1">{t('common.product')}</VisuallyHidden>
      <Failed error={error} onRetry={onRetry}>
        {desktop && !isServerLocked && (
          <Button variant="subtle" size="xs" onClick={() => void desktop.leaveServer()}>
            {t('shell.otherServer')}
          </Button>
        )}
      </Failed>
    </Center>
  );
}

function Session() {
  const session = useQuery(sessionQuery);
  const meta = useQuery(metaQuery);
  const names = useSourceNamesQuery();
  const me = session.data;
  // The app opens without the names if they fail, but not before they have been asked for.
  const awaitsNames = names.isEnabled && !names.isFetched;

  useEffect(() => {
    if (me?.language) void setLanguage(me.language);
  }, [me?.language]);

  // Signing out changes the host's state, which leads to the sign-in screen.
  useEffect(() => {
    if (me === null) void bridge.signOut();
  }, [me]);

  if (me && meta.data && !awaitsNames) {
    return (
      <MeContext value={me}>
        <Shell />
        <Suspense>{meta.data.features.includes(SESSION_LIMITS) && <SessionWatch />}</Suspense>
      </MeContext>
    );
  }
  const error = session.error ?? meta.error;
  if (!error) return <Waiting />;
  return <Unreachable error={error} onRetry={() => Promise.all([session.refetch(), meta.refetch()])} />;
}

/** Lets through to the shell only once there is a server, and someone is signed in to it. */
export function SessionGate() {
  const host = useHostState();
  const lock = useLockState();
  const { pathname, search, hash } = useLocation();
  // Not after signing out, since the next to sign in may be someone else.
  const [cameSignedOut] = useState(!host.signedIn);
  useEffect(() => {
    if (cameSignedOut) keepReturnPath(pathname + search + hash);
  }, [cameSignedOut, pathname, search, hash]);

  // The one-time link to the first screen carries its key in the address.
  if (!hasServer(host)) return <Navigate to={{ pathname: '/welcome', search, hash }} replace />;
  if (lock === 'discarded') return <StartOver />;
  if (!host.signedIn && lock === 'unwatched') return <Navigate to="/sign/in" replace />;
  return <Session />;
}
