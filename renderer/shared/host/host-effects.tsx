import { Alert, Button, Group, Loader, useMantineColorScheme } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { BackupStep, DesktopCalls } from '#contract/bridge.ts';
import { language } from '#contract/fields.ts';
import type { Problem } from '#contract/problem.ts';
import { wordProblem } from '../api/problem.ts';
import { queryClient } from '../api/query-client.ts';
import { sessionLock } from '../api/session-lock.ts';
import { toast } from '../toast.tsx';
import { bridge } from './bridge.ts';
import { useHostState } from './host-state.ts';
import { UnshownAlerts } from './unshown-alerts.tsx';

function useNativeAppearance(desktop: DesktopCalls) {
  const { i18n } = useTranslation();
  const { colorScheme: theme } = useMantineColorScheme();
  useEffect(() => {
    void desktop.setAppearance({ language: language.parse(i18n.language), theme });
  }, [desktop, i18n.language, theme]);
}

function useHostEvents() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const isLost = useHostState().server.status === 'lost';
  useEffect(
    () =>
      bridge.subscribe((event) => {
        if (event.type === 'navigate' && !sessionLock.isLocked()) void navigate(event.path);
        if (event.type === 'state' && isLost && event.state.server.status === 'ready') {
          toast.success(t('host.serverBack'));
          void queryClient.invalidateQueries({ predicate: ({ state }) => state.status === 'error' });
        }
      }),
    [navigate, isLost, t],
  );
}

function ServerLost({ desktop, problem }: { desktop: DesktopCalls; problem: Problem | null }) {
  const { t } = useTranslation();
  return (
    <Alert
      color={problem ? 'red' : 'yellow'}
      radius={0}
      py={8}
      flex="none"
      icon={problem ? <IconPlugConnectedX size={18} aria-hidden /> : <Loader size={16} />}
      // Above an open dialog, whose form is what the user may be afraid of losing.
      style={{ zIndex: 'var(--mantine-z-index-popover)' }}
    >
      <Group justify="space-between" gap="xs">
        {problem ? t('host.serverNotRestarted', { cause: wordProblem(problem) }) : t('host.serverLost')}
        {problem && (
          <Button variant="default" size="compact-sm" onClick={() => void desktop.restartServer()}>
            {t('common.retry')}
          </Button>
        )}
      </Group>
    </Alert>
  );
}

function BackupProgress({ step }: { step: BackupStep }) {
  const { t } = useTranslation();
  return (
    <Alert radius={0} py={8} flex="none" icon={<Loader size={16} />}>
      {t(`backupSteps.${step}`)}
    </Alert>
  );
}

/** Ties the page to the desktop app around it: its menu, its look, its alerts, and the server that it runs. */
export function HostEffects({ desktop }: { desktop: DesktopCalls }) {
  const { server, backupStep, signedIn } = useHostState();
  useNativeAppearance(desktop);
  useHostEvents();
  return (
    <>
      {backupStep && <BackupProgress step={backupStep} />}
      {!backupStep && server.status === 'lost' && <ServerLost desktop={desktop} problem={server.problem} />}
      {signedIn && <UnshownAlerts />}
    </>
  );
}
