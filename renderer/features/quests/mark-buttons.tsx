import { Button, type ButtonProps } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { markQuest } from '#contract/calls/quests.ts';
import { PAID_DAYS } from '#contract/catalogue/quests.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';

interface Mark {
  questId: number;
  /** Without one, all of the quest's hotels. */
  hotelPid?: number;
  /** The state that the button sets. */
  toDone: boolean;
}

function useMark({ questId, hotelPid, toDone }: Mark, onSuccess?: () => void) {
  const { t } = useTranslation();
  return useAction(
    () => send(markQuest, { params: { pid: questId }, body: { is_done: toDone, propertyPid: hotelPid } }),
    {
      success: toDone ? t('quests.mark.marked') : t('quests.mark.reopened'),
      failure: t('quests.notUpdated'),
      onSuccess,
    },
  );
}

export function MarkHotelButton({ size, ...mark }: Required<Mark> & Pick<ButtonProps, 'size'>) {
  const { t } = useTranslation();
  const action = useMark(mark);
  return (
    <BusyButton variant="default" size={size} loading={action.isPending} onClick={() => action.mutate()}>
      {mark.toDone ? t('quests.mark.done') : t('quests.mark.reopen')}
    </BusyButton>
  );
}

/** It asks first, since a hotel's paid days start only once. */
export function MarkAllButton(mark: Omit<Mark, 'hotelPid'>) {
  const { t } = useTranslation();
  const [isAsking, setAsking] = useState(false);
  const action = useMark(mark, () => setAsking(false));
  const label = mark.toDone ? t('quests.mark.allDone') : t('quests.mark.reopenAll');
  return (
    <>
      <Button variant="default" size="xs" onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={label}
          message={
            mark.toDone ? t('quests.mark.confirmDone', { days: PAID_DAYS }) : t('quests.mark.confirmReopen')
          }
          confirmLabel={label}
          busy={action.isPending}
          onConfirm={action.mutate}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
