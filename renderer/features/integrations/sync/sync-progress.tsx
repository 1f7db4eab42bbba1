import { Group, Progress, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { SyncStatus } from '#contract/calls/vendor.ts';
import { formatCount } from '#renderer/shared/format.ts';

export function SyncProgress({ progress }: Pick<SyncStatus, 'progress'>) {
  const { t } = useTranslation();
  const { step, done = 0, total } = progress ?? {};
  const label = step ? t(`syncSteps.${step}`, { defaultValue: t('sync.running') }) : t('sync.running');

  return (
    <Stack gap={6}>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text component="output" size="sm">
          {label}
        </Text>
        <Text size="sm" c="dimmed" className="figures">
          {total ? `${formatCount(done)} / ${formatCount(total)}` : done > 0 && formatCount(done)}
        </Text>
      </Group>
      <Progress
        aria-label={label}
        value={total ? Math.min(100, (100 * done) / total) : 100}
        animated={!total}
      />
    </Stack>
  );
}
