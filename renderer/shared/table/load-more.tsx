import { Button, Group, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { upperCase } from '../format.ts';

export const PAGE_SIZE = 100;

interface Props {
  shown: number;
  total: number;
  /** What the rows are, in the plural. */
  itemType: string;
  pageSize?: number;
  loading?: boolean;
  onLoadMore: () => void;
}

/** The footer of a list that is longer than one page. */
export function LoadMore({ shown, total, itemType, pageSize = PAGE_SIZE, loading, onLoadMore }: Props) {
  const { t } = useTranslation();
  if (total <= pageSize) return null;
  return (
    <Group justify="space-between" px="sm" py={8} style={{ borderTop: '1px solid var(--app-border)' }}>
      <Text component="output" size="xs" c="dimmed" fw={600} className="figures">
        {t('table.shown', { shown, total, itemType: upperCase(itemType) })}
      </Text>
      <Button variant="default" size="xs" disabled={shown >= total} loading={loading} onClick={onLoadMore}>
        {t('table.loadMore')}
      </Button>
    </Group>
  );
}
