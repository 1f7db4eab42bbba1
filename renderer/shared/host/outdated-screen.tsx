import { Button, Group, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import type { OutdatedApp } from '#contract/bridge.ts';
import { getMeta } from '#contract/calls/meta.ts';
import { send } from '../api/client.ts';
import { wordError } from '../api/problem.ts';
import { bridge } from './bridge.ts';
import { EntryLayout } from './entry/entry-layout.tsx';
import { ErrorAlert } from './entry/error-alert.tsx';
import { useHostState } from './host-state.ts';
import { unwrap } from './outcome.ts';

export function OutdatedScreen({ version, minimum, url }: OutdatedApp) {
  const { t } = useTranslation();
  const { isServerLocked } = useHostState();
  const download = useMutation({ mutationFn: () => unwrap(bridge.openExternal(url)) });
  // The host reads the answer, and takes this screen away if the minimum has been lowered.
  const retry = useMutation({ mutationFn: () => send(getMeta) });
  const error = download.error ?? retry.error;

  return (
    <EntryLayout title={t('outdated.title')} description={t('outdated.versions', { version, minimum })}>
      {error && <ErrorAlert>{wordError(error)}</ErrorAlert>}
      <div>
        <Button
          fullWidth
          size="md"
          leftSection={<IconDownload size={18} aria-hidden />}
          onClick={() => download.mutate()}
        >
          {t('outdated.download')}
        </Button>
        <Text size="sm" c="dimmed" ta="center" mt="xs" style={{ overflowWrap: 'anywhere' }}>
          {url}
        </Text>
      </div>
      <Group justify="center" gap="xs">
        <Button variant="subtle" loading={retry.isPending} onClick={() => retry.mutate()}>
          {t('common.retry')}
        </Button>
        {!isServerLocked && (
          <Button variant="subtle" onClick={() => void bridge.desktop?.leaveServer()}>
            {t('host.changeServer')}
          </Button>
        )}
      </Group>
    </EntryLayout>
  );
}
