import { Badge } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';

export function StatusBadge({ isDone }: { isDone: boolean }) {
  const { t } = useTranslation();
  return isDone ? (
    <Badge color="green" flex="none" leftSection={<IconCheck size={12} stroke={3} aria-hidden />}>
      {t('quests.status.done')}
    </Badge>
  ) : (
    <Badge color="gray" flex="none">
      {t('quests.status.toDo')}
    </Badge>
  );
}
