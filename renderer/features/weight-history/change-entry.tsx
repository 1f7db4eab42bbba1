import { Button, Stack, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import type { WeightChange } from '#contract/calls/weight-history.ts';
import { wordAuthor } from '#contract/weight-words.ts';
import { formatDateTime } from '#renderer/shared/format.ts';
import { Differences } from './differences.tsx';
import classes from './weight-history.module.css';

export const wordWhy = (t: TFunction, { reason, origin }: WeightChange): string =>
  reason ?? t(`weightHistory.noReason.${origin}`);

function wordEffect(t: TFunction, { origin, undoes, fell, rose }: WeightChange) {
  if (origin !== 'edit' && origin !== 'rollback') return undefined;
  return [
    undoes !== null && t('weightHistory.undoes', { version: undoes }),
    fell > 0 && t('weightHistory.fell', { count: fell }),
    rose > 0 && t('weightHistory.rose', { count: rose }),
    fell + rose === 0 && t('weightHistory.noneMoved'),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function ChangeEntry({ change, onRollBack }: { change: WeightChange; onRollBack?: () => void }) {
  const { t } = useTranslation();
  const { version, at, reason, differences } = change;
  const effect = wordEffect(t, change);
  return (
    <li className={classes.change}>
      <div>
        <Text size="sm" fw={600}>
          {wordAuthor(t, change)}
        </Text>
        <Text size="xs" c="dimmed" className="figures">
          {formatDateTime(at)}
        </Text>
        <Text size="xs" c="dimmed">
          {t('weightWords.version', { version })}
        </Text>
      </div>
      <Stack gap={4}>
        <Text size="sm" fw={reason ? 600 : undefined} c={reason ? undefined : 'dimmed'}>
          {wordWhy(t, change)}
        </Text>
        {differences.length > 0 && <Differences differences={differences} />}
        {effect && (
          <Text size="xs" c="dimmed">
            {effect}
          </Text>
        )}
      </Stack>
      {onRollBack && (
        <Button
          variant="default"
          size="xs"
          leftSection={<IconArrowBackUp size={16} aria-hidden />}
          aria-label={t('rollback.title', { version })}
          onClick={onRollBack}
        >
          {t('rollback.action')}
        </Button>
      )}
    </li>
  );
}
