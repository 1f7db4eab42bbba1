import { Group, Radio, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Property } from '#contract/calls/properties.ts';
import { MOST_TAGGED_AT_ONCE, tagProperties } from '#contract/calls/tags.ts';
import { tagNameFault } from '#contract/tags.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import type { PagedList } from '#renderer/shared/table/use-paged-list.ts';
import { toast } from '#renderer/shared/toast.tsx';
import { TagNameInput, TagValueInput } from './tag-inputs.tsx';

interface Props {
  list: PagedList<Property>;
  ticked: number[];
  onDone: () => void;
  onClose: () => void;
}

/** Sets or removes one tag, at the ticked hotels or at all that the list's search and tag leave. */
export function BulkTagDialog({ list, ticked, onDone, onClose }: Props) {
  const { t } = useTranslation();
  const [which, setWhich] = useState<'ticked' | 'matching'>(ticked.length > 0 ? 'ticked' : 'matching');
  const [action, setAction] = useState<'set' | 'remove'>('set');
  const [name, setName] = useState('');
  const [value, setValue] = useState('');
  const fault = tagNameFault(name.trim());

  // One more than the limit, so that the server refuses a longer list and none is cut short.
  const loadMatching = async () => (await list.loadAll(MOST_TAGGED_AT_ONCE + 1)).rows.map(({ pid }) => pid);
  const apply = useAction(
    async () => {
      const pids = which === 'ticked' ? ticked : await loadMatching();
      return send(tagProperties, { body: { pids, name, value: action === 'set' ? value : null } });
    },
    {
      failure: false,
      onSuccess({ changed }) {
        toast.success(changed > 0 ? t('bulkTags.done', { count: changed }) : t('bulkTags.noChange'));
        onDone();
      },
    },
  );

  return (
    <FormModal
      title={t('bulkTags.title')}
      submitLabel={t('bulkTags.apply')}
      canSubmit={!fault && (action === 'remove' || value.trim() !== '')}
      action={apply}
      onSubmit={apply.mutate}
      onClose={onClose}
    >
      <Radio.Group
        label={t('bulkTags.which')}
        description={ticked.length === 0 && t('bulkTags.tickHint')}
        value={which}
        onChange={setWhich}
      >
        <Stack gap={6} mt={6}>
          {ticked.length > 0 && (
            <Radio value="ticked" label={t('bulkTags.ticked', { count: ticked.length })} />
          )}
          <Radio value="matching" label={t('bulkTags.matching', { count: list.data?.total ?? 0 })} />
        </Stack>
      </Radio.Group>
      <Radio.Group label={t('bulkTags.action')} value={action} onChange={setAction}>
        <Group mt={6}>
          <Radio value="set" label={t('bulkTags.set')} />
          <Radio value="remove" label={t('bulkTags.remove')} />
        </Group>
      </Radio.Group>
      <Group grow align="flex-start" gap="sm">
        <TagNameInput
          label={t('hotelTags.name')}
          aria-required
          data-autofocus
          openOnFocus={false}
          value={name}
          error={name !== '' && fault && t(`problems.${fault.code}`, fault.values)}
          onChange={setName}
        />
        {action === 'set' && (
          <TagValueInput
            label={t('hotelTags.value')}
            aria-required
            tagName={name}
            value={value}
            onChange={setValue}
          />
        )}
      </Group>
      <Text size="xs" c="dimmed">
        {t(`bulkTags.${action}Hint`)}
      </Text>
    </FormModal>
  );
}
