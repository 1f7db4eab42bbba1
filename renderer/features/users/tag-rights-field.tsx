import { Group, MultiSelect, Pill, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listTags } from '#contract/calls/tags.ts';
import { formatTag, tagKey } from '#contract/tags.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { useGrantableTags } from '#renderer/shared/hotels/grantable-tags.ts';
import { describeTag } from '#renderer/shared/hotels/tag-words.ts';

interface Props {
  value: string[];
  onChange: (tags: string[]) => void;
}

/** It is absent while there is no tag to give. */
export function TagRightsField({ value, onChange }: Props) {
  const { t } = useTranslation();
  const { data, error } = useCall(listTags);
  const ownTags = useGrantableTags();
  const inUse = (data?.tags ?? []).map(({ name, value, hotels }) => ({
    tag: formatTag(name, value),
    hotels,
  }));
  const choices = [...new Set([...(ownTags ?? inUse.map(({ tag }) => tag)), ...value])];
  if (choices.length === 0 && !error) return null;

  const hotelsWith = (wanted: string) => inUse.find(({ tag }) => tagKey(tag) === tagKey(wanted))?.hotels ?? 0;
  return (
    <MultiSelect
      label={t('tagRights.label')}
      description={ownTags ? t('tagRights.ownHint') : t('tagRights.hint')}
      error={error && wordError(error)}
      data={choices.map((tag) => ({ value: tag, label: describeTag(t, tag) }))}
      value={value}
      onChange={onChange}
      renderOption={({ option }) => (
        <Group justify="space-between" flex={1} wrap="nowrap">
          {option.label}
          <Text span size="xs" c="dimmed">
            {t('tagRights.hotels', { count: hotelsWith(option.value) })}
          </Text>
        </Group>
      )}
      renderPill={({ value: tag = '', onRemove }) => (
        <Pill
          withRemoveButton
          onRemove={onRemove}
          removeButtonProps={{
            'aria-label': t('hotels.remove', { name: describeTag(t, tag) }),
            'aria-hidden': false,
          }}
        >
          {describeTag(t, tag)}
        </Pill>
      )}
      searchable
      hidePickedOptions
      placeholder={t('hotelTags.add')}
      nothingFoundMessage={t('tagSelect.noMatch')}
      // Upwards, so that the open list does not cover the form's buttons.
      comboboxProps={{ position: 'top' }}
    />
  );
}
