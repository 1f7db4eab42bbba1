import { Checkbox } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type OwnResult, removeOwnResults } from '#contract/calls/own-sources.ts';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import { pidOfOwn } from '#contract/catalogue/own-sources.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';

interface Props {
  source: OwnSourceId;
  result: OwnResult;
  onClose: () => void;
}

export function RemoveResultsDialog({ source, result: { hotel, criterion }, onClose }: Props) {
  const { t } = useTranslation();
  const [isAll, setAll] = useState(false);
  const remove = useAction(
    () =>
      send(removeOwnResults, {
        params: { pid: pidOfOwn(source), hotel: hotel.pid },
        query: isAll ? {} : { criterion },
      }),
    { success: t('ownResults.removed'), failure: t('ownResults.removeFailed'), onSuccess: onClose },
  );
  const name = isAll ? t(`sources.${source}`) : t(`criteria.${source}.${criterion}`);
  return (
    <ConfirmDialog
      title={t('ownResults.remove')}
      message={t('ownResults.confirmRemove', { name, hotel: hotel.name })}
      confirmLabel={t('ownResults.remove')}
      busy={remove.isPending}
      onConfirm={remove.mutate}
      onClose={onClose}
    >
      <Checkbox
        mt="sm"
        label={t('ownResults.removeAll')}
        checked={isAll}
        onChange={(event) => setAll(event.currentTarget.checked)}
      />
    </ConfirmDialog>
  );
}
