import { Alert, Button, Group } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { ApiError, hasStatus, wordError } from '#renderer/shared/api/problem.ts';

/** Why a file could not be checked. Retry is only offered where the file and its mapping are not the cause. */
export function FileProblem({ error, onRetry }: { error: Error; onRetry: () => unknown }) {
  const { t } = useTranslation();
  return (
    <Alert color="red" py="xs" icon={<IconAlertTriangle size={18} aria-hidden />}>
      <Group justify="space-between" gap="xs" style={{ overflowWrap: 'anywhere' }}>
        {wordError(error)}
        {error instanceof ApiError && !hasStatus(error, 400, 413) && (
          <Button variant="default" size="xs" onClick={() => void onRetry()}>
            {t('common.retry')}
          </Button>
        )}
      </Group>
    </Alert>
  );
}
