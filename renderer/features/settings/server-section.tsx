import { Button, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useTranslation } from 'react-i18next';
import type { DesktopCalls } from '#contract/bridge.ts';
import { useMeta } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { useHostState } from '#renderer/shared/host/host-state.ts';
import { announceSaved } from '#renderer/shared/host/save-file.ts';
import { Setting } from './setting.tsx';

function ChangeServer({ desktop }: { desktop: DesktopCalls }) {
  const { t } = useTranslation();
  const [isAsking, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" onClick={open}>
        {t('host.changeServer')}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={t('host.changeServerQuestion')}
          message={t('host.changeServerEffect')}
          confirmLabel={t('host.changeServer')}
          onConfirm={() => void desktop.leaveServer()}
          onClose={close}
        />
      )}
    </>
  );
}

function SecretKey({ desktop }: { desktop: DesktopCalls }) {
  const { t } = useTranslation();
  const exportKey = async () => announceSaved(await desktop.exportSecretKey(), { canOpen: false });
  return (
    <Setting name={t('settings.secretKey')} detail={t('settings.secretKeyDetail')}>
      <Button variant="default" onClick={() => void exportKey()}>
        {t('settings.exportKey')}
      </Button>
    </Setting>
  );
}

export function ServerSection() {
  const { t } = useTranslation();
  const { mode, server, isServerLocked } = useHostState();
  const { version, time_zone: timeZone } = useMeta();
  const can = useCan();
  const { desktop } = bridge;
  const address = server.status === 'ready' && server.address;

  return (
    <Section title={t('settings.server')} pb={4}>
      <Setting name={desktop ? t(`host.modes.${mode}`) : t('settings.address')} detail={desktop && address}>
        {!desktop && <Text>{address}</Text>}
        {isServerLocked && <Text c="dimmed">{t('host.serverLocked')}</Text>}
        {desktop && !isServerLocked && <ChangeServer desktop={desktop} />}
      </Setting>
      <Setting name={t('settings.version')}>
        <Text>{version ?? t('settings.plainServer')}</Text>
      </Setting>
      {timeZone && (
        <Setting name={t('settings.timeZone')} detail={t('settings.timeZoneDetail')}>
          <Text>{timeZone}</Text>
        </Setting>
      )}
      {desktop && mode === 'local' && can('settings.edit') && <SecretKey desktop={desktop} />}
    </Section>
  );
}
