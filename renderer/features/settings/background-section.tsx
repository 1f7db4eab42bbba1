import { Switch } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import type { DesktopCalls, Outcome } from '#contract/bridge.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { unwrap } from '#renderer/shared/host/outcome.ts';
import { toast } from '#renderer/shared/toast.tsx';
import { Setting } from './setting.tsx';

export function BackgroundSection({ desktop }: { desktop: DesktopCalls }) {
  const { t } = useTranslation();
  const background = useQuery({
    queryKey: ['background'],
    queryFn: () => desktop.background(),
    staleTime: 0,
  });
  const save = useMutation({
    mutationFn: (change: Promise<Outcome>) => unwrap(change),
    onError: (error) => toast.error(wordError(error)),
    onSettled: () => background.refetch(),
  });

  return (
    <Section title={t('background.title')} description={t('settings.forThisDevice')} pb={4}>
      <Loaded query={background}>
        {({ staysInTray, startsAtLogin }) => (
          <>
            <Setting name={t('background.tray')} detail={t('background.trayDetail')}>
              <Switch
                aria-label={t('background.tray')}
                checked={staysInTray}
                onChange={(event) => save.mutate(desktop.setStayInTray(event.currentTarget.checked))}
              />
            </Setting>
            <Setting name={t('background.login')} detail={t('background.loginDetail')}>
              <Switch
                aria-label={t('background.login')}
                checked={startsAtLogin}
                onChange={(event) => save.mutate(desktop.setStartAtLogin(event.currentTarget.checked))}
              />
            </Setting>
          </>
        )}
      </Loaded>
    </Section>
  );
}
