import { NumberInput } from '@mantine/core';
import { IconTargetArrow } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { getTrendSettings, updateTrendSettings, type TrendSettings } from '#contract/calls/trends.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';

function TargetDialog({ loaded, onClose }: { loaded: TrendSettings; onClose: () => void }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<string | number>(loaded.target ?? '');
  const editOf = useEdit<TrendSettings>({ target: t('trends.target.title') }, ({ target }) => ({
    target: String(target ?? t('trends.target.none')),
  }));
  const save = useAction(
    async () => {
      const edited = { target: typed === '' ? null : Number(typed) };
      const current = await send(getTrendSettings);
      await send(updateTrendSettings, { body: editOf({ loaded, edited, current }) });
    },
    { success: t('trends.target.saved'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('trends.target.title')}
      action={save}
      failure={t('trends.target.failed')}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <NumberInput
        label={t('trends.target.title')}
        description={t('trends.target.about')}
        placeholder={t('trends.target.none')}
        allowNegative={false}
        decimalScale={1}
        hideControls
        data-autofocus
        value={typed}
        onChange={setTyped}
      />
    </FormModal>
  );
}

/** Nothing for someone who may not change the target. */
export function TargetButton() {
  const { t } = useTranslation();
  const mayChange = useCan()(updateTrendSettings);
  const load = useAction(() => send(getTrendSettings));
  if (!mayChange) return null;
  return (
    <>
      <BusyButton
        variant="default"
        leftSection={<IconTargetArrow size={16} aria-hidden />}
        loading={load.isPending}
        onClick={() => load.mutate()}
      >
        {t('trends.target.title')}
      </BusyButton>
      {load.data && <TargetDialog loaded={load.data} onClose={load.reset} />}
    </>
  );
}
