import { IconRefresh } from '@tabler/icons-react';
import { useIsFetching } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { queryClient } from '#renderer/shared/api/query-client.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';

// The status of a running sync is asked for all the time, and is no load of the page.
const PAGE_LOADS = {
  queryKey: ['call'],
  predicate: ({ queryKey }: { queryKey: readonly unknown[] }) => queryKey[1] !== 'sync-status',
};

/** Reloads what is on screen. It is ignored while a load is running. */
export function RefreshButton() {
  const { t } = useTranslation();
  const isLoading = useIsFetching(PAGE_LOADS) > 0;
  return (
    <IconButton
      label={t('integrations.refresh')}
      icon={IconRefresh}
      variant="default"
      size={36}
      loading={isLoading}
      onClick={() => void queryClient.invalidateQueries({ queryKey: ['call'] }, { cancelRefetch: false })}
    />
  );
}
