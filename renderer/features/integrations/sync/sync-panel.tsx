import { Alert, Badge, Group, List, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconPlayerPause, IconRefresh } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import type { SyncStatus, VendorCalls } from '#contract/calls/vendor.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { wordProblem } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import { SyncProgress } from './sync-progress.tsx';
import { lastErrorOf, useSyncStatus } from './sync-status.ts';

const COLORS = {
  running: 'accent',
  notConfigured: 'gray',
  paused: 'yellow',
  failed: 'red',
  waiting: 'gray',
  synced: 'green',
};

function stateOf(status: SyncStatus): keyof typeof COLORS {
  if (status.running) return 'running';
  if (!status.configured) return 'notConfigured';
  if (status.paused) return 'paused';
  if (status.last_error) return 'failed';
  return status.last_success_at ? 'synced' : 'waiting';
}

function Troubles({ status }: { status: SyncStatus }) {
  const { t } = useTranslation();
  const cause = lastErrorOf(status);
  const unlisted = status.warning_count - status.warnings.length;
  return (
    <>
      {cause && (
        <Alert
          color="red"
          icon={<IconAlertTriangle size={18} aria-hidden />}
          title={t('sync.failedAt', { time: formatDateTime(status.last_error_at) })}
        >
          <Stack gap={4} style={{ overflowWrap: 'anywhere' }}>
            <span>{cause}</span>
            <span>{t('sync.nothingChanged')}</span>
          </Stack>
        </Alert>
      )}
      {status.paused && (
        <Alert color="yellow" icon={<IconPlayerPause size={18} aria-hidden />}>
          {t('sync.paused')}
        </Alert>
      )}
      {status.warnings.length > 0 && (
        <Alert color="yellow" title={t('sync.warnings', { count: status.warning_count })}>
          <List size="sm" spacing={4} style={{ overflowWrap: 'anywhere' }}>
            {[...new Set(status.warnings.map(wordProblem))].map((warning) => (
              <List.Item key={warning}>{warning}</List.Item>
            ))}
            {unlisted > 0 && <List.Item>{t('sync.moreWarnings', { number: unlisted })}</List.Item>}
          </List>
        </Alert>
      )}
    </>
  );
}

export function SyncPanel({ calls }: { calls: Pick<VendorCalls, 'source' | 'sync'> }) {
  const { t } = useTranslation();
  const can = useCan();
  const query = useSyncStatus(calls.source);
  const sync = useAction(
    async () => {
      await send(calls.sync);
      await query.refetch();
    },
    { failure: t('sync.notStarted') },
  );
  const state = query.data && stateOf(query.data);

  return (
    <Section
      title={t('sync.title')}
      actions={state && <Badge color={COLORS[state]}>{t(`sync.states.${state}`)}</Badge>}
    >
      <Loaded query={query}>
        {(status) => (
          <Stack gap="sm">
            <Text size="sm" c="dimmed">
              {status.configured ? t('sync.hourly') : t('sync.configureFirst')}
            </Text>
            <Group justify="space-between" gap="xs">
              <Text size="sm">{t('sync.lastSuccess')}</Text>
              <Text size="sm" fw={600} className="figures">
                {status.last_success_at ? formatDateTime(status.last_success_at) : t('sync.never')}
              </Text>
            </Group>
            {status.running ? <SyncProgress progress={status.progress} /> : <Troubles status={status} />}
            {can(calls.sync) && (
              <BusyButton
                variant="default"
                leftSection={<IconRefresh size={16} aria-hidden />}
                disabled={!status.configured}
                loading={sync.isPending || status.running}
                onClick={() => sync.mutate()}
              >
                {t('sync.now')}
              </BusyButton>
            )}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
