import { Group, NumberInput } from '@mantine/core';
import { isInRange, useForm } from '@mantine/form';
import { useTranslation } from 'react-i18next';
import { DROP_POINTS, updateAlertSettings } from '#contract/calls/alerts.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';

export function ThresholdForm({ points }: { points: number }) {
  const { t } = useTranslation();
  const form = useForm({
    initialValues: { drop_points: points },
    validate: { drop_points: isInRange(DROP_POINTS, t('subscription.thresholdRange', DROP_POINTS)) },
  });
  const save = useAction(() => send(updateAlertSettings, { body: form.values }), {
    success: t('subscription.thresholdSaved'),
  });

  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <Group gap="xs" align="flex-end">
        <NumberInput
          label={t('subscription.threshold')}
          description={t('subscription.thresholdHint')}
          allowNegative={false}
          decimalSeparator={t('counters.decimalSeparator')}
          // The error goes above, so that the field stays level with its button.
          inputWrapperOrder={['label', 'description', 'error', 'input']}
          hideControls
          flex="1 1 14rem"
          {...form.getInputProps('drop_points')}
        />
        <BusyButton
          type="submit"
          variant="default"
          disabled={form.values.drop_points === points}
          loading={save.isPending}
        >
          {t('subscription.thresholdSave')}
        </BusyButton>
      </Group>
    </form>
  );
}
