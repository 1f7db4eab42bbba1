import { useTranslation } from 'react-i18next';
import { Stale } from '#renderer/shared/components/states.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import { usePlace } from '../frame/place.ts';
import { SyncProgress } from './sync-progress.tsx';
import { lastErrorOf, useSyncStatus } from './sync-status.ts';

/** Above a list, says why it may be short or old, so that a failed sync never passes for "nothing found". */
export function SyncNotice() {
  const { t } = useTranslation();
  const status = useSyncStatus(usePlace().source).data;
  if (status?.running) return <SyncProgress progress={status.progress} />;

  const cause = status && lastErrorOf(status);
  if (!cause) return null;
  return (
    <Stale>
      {status.last_success_at
        ? t('sync.listIsOld', { time: formatDateTime(status.last_success_at), cause })
        : t('sync.listNeverSynced', { cause })}
    </Stale>
  );
}
