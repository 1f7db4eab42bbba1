import { Group, Loader, Progress, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { StartProgress } from '#contract/local-server.ts';
import { formatPercent } from '#renderer/shared/format.ts';
import { EntryLayout } from '#renderer/shared/host/entry/entry-layout.tsx';

export function Starting({ isDemo, progress }: { isDemo: boolean; progress: StartProgress | null }) {
  const { t } = useTranslation();
  const { step = 'database', fraction = 0 } = progress ?? {};
  const title = isDemo ? t('welcome.starting.demo') : t('welcome.starting.local');

  return (
    <EntryLayout title={title} description={t('welcome.starting.hint')}>
      <Stack gap="sm">
        {isDemo && (
          <Progress aria-label={title} value={Math.round(fraction * 100)} transitionDuration={300} />
        )}
        <Group gap="xs" wrap="nowrap">
          <Loader size="xs" />
          <Text component="output" size="sm" flex={1}>
            {t(`startSteps.${step}`)}
          </Text>
          {isDemo && (
            <Text size="sm" c="dimmed" className="figures">
              {formatPercent(fraction * 100)}
            </Text>
          )}
        </Group>
      </Stack>
    </EntryLayout>
  );
}
