import { Radio, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { TEMPLATE_IDS, type TemplateId, TEMPLATES } from '#contract/attestation-templates.ts';
import { addTemplateGroup, listManualGroups } from '#contract/calls/manual-entries.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { currentLanguage } from '#renderer/shared/language.ts';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import { wordTerms } from './word-terms.ts';

export function TemplateDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [chosen, choose] = useState<TemplateId>();
  const reason = useWeightReason();
  const inUse = new Set(useCall(listManualGroups).data?.groups.map(({ template }) => template));
  const add = useAction(
    (template: TemplateId) =>
      send(addTemplateGroup, { body: { template, language: currentLanguage(), ...reason.sent } }),
    { success: t('manualGroups.created'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('manualTemplates.open')}
      size="lg"
      submitLabel={t('manualTemplates.add')}
      action={add}
      failure={t('manualGroups.createFailed')}
      canSubmit={chosen !== undefined}
      onSubmit={() => chosen && add.mutate(chosen)}
      onClose={onClose}
    >
      <Radio.Group label={t('manualTemplates.choice')} value={chosen ?? null} onChange={choose}>
        <Stack gap="sm" mt="xs">
          {TEMPLATE_IDS.map((id) => (
            <Radio
              key={id}
              value={id}
              disabled={inUse.has(id)}
              label={`${t(`attestationTemplates.${id}.name`)} (${inUse.has(id) ? t('manualTemplates.inUse') : wordTerms(TEMPLATES[id])})`}
              description={t(`attestationTemplates.${id}.description`)}
            />
          ))}
        </Stack>
      </Radio.Group>
      <Text size="sm" c="dimmed">
        {t('manualTemplates.hint')}
      </Text>
      <WeightReasonInput reason={reason} />
    </FormModal>
  );
}
