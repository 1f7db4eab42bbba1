import { Alert, Button, Center, Group, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { type Icon, IconAlertTriangle, IconClockExclamation, IconInbox } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { wordError } from '../api/problem.ts';
import { formatDateTime } from '../format.ts';

export function Loading() {
  const { t } = useTranslation();
  return (
    <Center component="output" aria-label={t('states.loading')} flex={1} p="xl">
      <Loader size="md" />
    </Center>
  );
}

interface EmptyProps {
  title: string;
  /** What to do next. */
  hint?: ReactNode;
  action?: ReactNode;
  icon?: Icon;
}

function Message({ title, hint, action, icon: Glyph = IconInbox, failed }: EmptyProps & { failed?: true }) {
  return (
    <Stack
      role={failed && 'alert'}
      align="center"
      justify="center"
      gap={6}
      flex={1}
      px="md"
      py="xl"
      ta="center"
    >
      <ThemeIcon variant="light" color={failed ? 'red' : 'gray'} size={44} radius="xl" mb={4}>
        <Glyph size={22} stroke={1.6} aria-hidden />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      {hint && (
        <Text size="sm" c="dimmed" maw={480} style={{ overflowWrap: 'anywhere', textWrap: 'balance' }}>
          {hint}
        </Text>
      )}
      {action && <Group mt={6}>{action}</Group>}
    </Stack>
  );
}

export const Empty = (props: EmptyProps) => <Message {...props} />;

function RetryButton({ onRetry }: { onRetry: () => unknown }) {
  const { t } = useTranslation();
  return (
    <Button variant="default" size="xs" onClick={() => void onRetry()}>
      {t('common.retry')}
    </Button>
  );
}

interface FailedProps {
  error: unknown;
  onRetry: () => unknown;
  /** Further ways out, beside Retry. */
  children?: ReactNode;
}

export function Failed({ error, onRetry, children }: FailedProps) {
  const { t } = useTranslation();
  const action = (
    <>
      <RetryButton onRetry={onRetry} />
      {children}
    </>
  );
  return (
    <Message
      failed
      icon={IconAlertTriangle}
      title={t('states.failed')}
      hint={wordError(error)}
      action={action}
    />
  );
}

/** Says that what is shown below it is out of date. It comes unasked, so it interrupts no screen reader. */
export function Stale({ children, onRetry }: { children: ReactNode; onRetry?: () => unknown }) {
  return (
    <Alert
      role="note"
      aria-live="polite"
      color="yellow"
      py={8}
      flex="none"
      icon={<IconClockExclamation size={18} aria-hidden />}
    >
      <Group justify="space-between" gap="xs">
        <span>{children}</span>
        {onRetry && <RetryButton onRetry={onRetry} />}
      </Group>
    </Alert>
  );
}

/** The part of a query that decides its state. */
export interface Loadable<Data> {
  data: Data | undefined;
  error: Error | null;
  dataUpdatedAt: number;
  refetch: () => unknown;
}

interface LoadedProps<Data> {
  query: Loadable<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's data once it is there. Until then a spinner or the failure; after a failed reload, a warning. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  const { t } = useTranslation();
  const { data, error, dataUpdatedAt, refetch } = query;
  if (data === undefined) return error ? <Failed error={error} onRetry={refetch} /> : <Loading />;
  return (
    <>
      {error && (
        <Stale onRetry={refetch}>
          {t('states.stale', { time: formatDateTime(dataUpdatedAt), cause: wordError(error) })}
        </Stale>
      )}
      {children(data)}
    </>
  );
}
