import { TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LONGEST_VIEW_NAME, saveView, type SavedView } from '#contract/calls/finding-views.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';

interface Props {
  query: string;
  views: SavedView[];
  onClose: () => void;
}

export function SaveViewDialog({ query, views, onClose }: Props) {
  const { t } = useTranslation();
  const [name, setName] = useState('');
  const replace = views.some((view) => view.name.toLowerCase() === name.trim().toLowerCase());
  const save = useAction(() => send(saveView, { body: { name, query, replace } }), {
    success: t('findings.views.saved'),
    failure: false,
    onSuccess: onClose,
  });

  return (
    <FormModal
      title={t('findings.views.saveTitle')}
      submitLabel={replace ? t('findings.views.replace') : undefined}
      canSubmit={name.trim() !== ''}
      action={save}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label={t('properties.fields.name')}
        description={replace ? t('findings.views.replaceHint') : t('findings.views.saveHint')}
        inputWrapperOrder={['label', 'input', 'description']}
        maxLength={LONGEST_VIEW_NAME}
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
    </FormModal>
  );
}
