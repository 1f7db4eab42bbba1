import { Button, Code, Group, Stack, Text, Title } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useRouteError } from 'react-router-dom';
import { wordError } from '#renderer/shared/api/problem.ts';
import { Logo } from '#renderer/shared/components/logo.tsx';
import { usePageTitle } from '#renderer/shared/components/page.tsx';

/** Both ways out load the page afresh, since the state that failed may still be in memory. */
export function ErrorScreen() {
  const { t } = useTranslation();
  const error = useRouteError();
  usePageTitle(t('shell.crash.title'));

  return (
    <Stack
      component="main"
      align="center"
      justify="center"
      mih="100dvh"
      maw={560}
      mx="auto"
      p="md"
      ta="center"
    >
      <Logo size={44} />
      <Title order={1}>{t('shell.crash.title')}</Title>
      <Text c="dimmed">{t('shell.crash.hint')}</Text>
      <Code p="sm" style={{ overflowWrap: 'anywhere' }}>
        {wordError(error)}
      </Code>
      <Group gap="xs">
        <Button onClick={() => location.reload()}>{t('shell.crash.reload')}</Button>
        <Button variant="default" onClick={() => location.assign('/')}>
          {t('shell.goHome')}
        </Button>
      </Group>
    </Stack>
  );
}
