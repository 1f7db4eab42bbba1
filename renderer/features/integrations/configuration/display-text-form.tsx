import { Group, Textarea } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type VendorCalls } from '#contract/calls/vendor.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { useSave } from '../frame/use-save.ts';

const LONGEST_DISPLAY_TEXT = 2000;

export function DisplayTextForm({ calls, saved }: { calls: VendorCalls; saved: string }) {
  const { t } = useTranslation();
  const can = useCan();
  const mayEdit = can(calls.saveText);
  const canRemove = useFeature('sync') && saved !== '';
  const [typed, setTyped] = useState<string>();
  const text = typed ?? saved;

  const store = (textConfig: string) => send(calls.saveText, { body: { textConfig } });
  const outcome = { failure: t('configuration.saveFailed'), onSuccess: () => setTyped(undefined) };
  const save = useSave(store, { success: t('configuration.saved'), ...outcome });
  const remove = useSave(store, { success: t('configuration.textRemoved'), ...outcome });

  return (
    <Section title={t('configuration.notice')} description={t('configuration.noticeHint')} maw={720}>
      <Textarea
        label={t('configuration.displayText')}
        rows={6}
        resize="vertical"
        maxLength={LONGEST_DISPLAY_TEXT}
        readOnly={!mayEdit}
        variant={mayEdit ? 'default' : 'filled'}
        value={text}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      {mayEdit && (
        <Group justify="flex-end" gap="xs" mt="md">
          {canRemove && (
            <BusyButton variant="default" loading={remove.isPending} onClick={() => remove.mutate('')}>
              {t('configuration.removeText')}
            </BusyButton>
          )}
          <BusyButton
            disabled={text.trim() === ''}
            loading={save.isPending}
            onClick={() => save.mutate(text)}
          >
            {t('common.save')}
          </BusyButton>
        </Group>
      )}
    </Section>
  );
}
