import { Alert, Badge, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { getSyslogStatus, type SyslogListener } from '#contract/calls/fortinet.ts';
import { wordProblem } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { formatCount, formatDateTime } from '#renderer/shared/format.ts';
import { ImportLogs } from './import-logs.tsx';

const REFRESH_MS = 5000;
const COLORS = { off: 'gray', listening: 'green', failing: 'red' };

function stateOf(listener: SyslogListener | null): keyof typeof COLORS {
  if (!listener) return 'off';
  return listener.is_failing ? 'failing' : 'listening';
}

function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Group justify="space-between" align="baseline" gap="xs" wrap="nowrap">
      <Text component="dt" size="sm" flex="none">
        {label}
      </Text>
      <Text component="dd" size="sm" fw={600} ta="right" className="figures">
        {children}
      </Text>
    </Group>
  );
}

function Troubles({ listener }: { listener: SyslogListener }) {
  const { t } = useTranslation();
  const { refused, last_refused_sender: sender, rejected, last_rejection: rejection, dropped } = listener;
  const troubles = [
    listener.is_failing && t('syslog.failing'),
    sender && t('syslog.refused', { count: refused, sender }),
    rejection &&
      t('syslog.rejected', {
        count: rejected,
        sender: rejection.sender,
        reason: wordProblem(rejection.problem),
      }),
    dropped > 0 && t('syslog.dropped', { count: dropped }),
  ].filter((trouble) => typeof trouble === 'string');
  if (troubles.length === 0) return null;

  return (
    <Alert color={listener.is_failing ? 'red' : 'yellow'} icon={<IconAlertTriangle size={18} aria-hidden />}>
      <Stack gap={6} style={{ overflowWrap: 'anywhere' }}>
        {troubles.map((trouble) => (
          <span key={trouble}>{trouble}</span>
        ))}
      </Stack>
    </Alert>
  );
}

function ListenerState({ listener }: { listener: SyslogListener }) {
  const { t } = useTranslation();
  return (
    <>
      <Stack component="dl" gap={6} m={0}>
        <Fact label={t('syslog.port')}>{listener.port}</Fact>
        <Fact label={t('syslog.senders')}>{listener.allowed_senders.join(', ')}</Fact>
        <Fact label={t('syslog.received')}>{formatCount(listener.received)}</Fact>
        <Fact label={t('syslog.lastLine')}>{formatDateTime(listener.last_line_at)}</Fact>
      </Stack>
      <Troubles listener={listener} />
    </>
  );
}

/** The two ways in for logs: the syslog listener as it stands, and the import. */
export function LogIntakePanel() {
  const { t } = useTranslation();
  const query = useCall(getSyslogStatus, undefined, { refetchInterval: REFRESH_MS });
  const state = query.data && stateOf(query.data.listener);

  return (
    <Section
      title={t('syslog.title')}
      actions={state && <Badge color={COLORS[state]}>{t(`syslog.states.${state}`)}</Badge>}
    >
      <Stack gap="sm">
        <Loaded query={query}>
          {({ listener }) =>
            listener ? (
              <ListenerState listener={listener} />
            ) : (
              <Text size="sm" c="dimmed">
                {t('syslog.howToStart')}
              </Text>
            )
          }
        </Loaded>
        <ImportLogs />
      </Stack>
    </Section>
  );
}
