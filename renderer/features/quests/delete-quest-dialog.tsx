import { useTranslation } from 'react-i18next';
import { deleteQuest, type Quest } from '#contract/calls/quests.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { idOf, titleOf } from './quest.ts';

export function DeleteQuestDialog({ quest, onClose }: { quest: Quest; onClose: () => void }) {
  const { t } = useTranslation();
  const remove = useAction(
    async () => {
      const pid = idOf(quest);
      if (pid === undefined) throw new Error(t('quests.noIdToDelete'));
      await send(deleteQuest, { params: { pid } });
    },
    { success: t('quests.deleted'), failure: t('quests.notDeleted'), onSuccess: onClose },
  );
  return (
    <ConfirmDialog
      title={t('quests.deleteTitle')}
      message={t('quests.confirmDelete', { title: titleOf(quest) })}
      busy={remove.isPending}
      onConfirm={remove.mutate}
      onClose={onClose}
    />
  );
}
