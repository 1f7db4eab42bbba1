import { Select, type SelectProps } from '@mantine/core';
import { IconTag } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { listTags } from '#contract/calls/tags.ts';
import { formatTag } from '#contract/tags.ts';
import { useFeature } from '../api/meta.ts';
import { wordError } from '../api/problem.ts';
import { useCall } from '../api/use-call.ts';
import { describeTag } from './tag-words.ts';

interface Props extends Pick<SelectProps, 'label' | 'description' | 'placeholder' | 'size' | 'w'> {
  /** The only tags to offer. By default, all those of the user's hotels. */
  among?: string[];
  /** Such as `Region:Iberia`, or null for every hotel. */
  value: string | null;
  onChange: (tag: string | null) => void;
}

/** Narrows a screen to the hotels with one tag. It is absent where no hotel has any. */
export function TagSelect({ value, onChange, among, ...select }: Props) {
  const { t } = useTranslation();
  const { data, error } = useCall(listTags, undefined, { enabled: useFeature('tags') });
  const known = among ?? (data?.tags ?? []).map(({ name, value }) => formatTag(name, value));
  // An address may name a tag that no hotel has any more.
  const tags = value && !known.includes(value) ? [value, ...known] : known;
  if (tags.length === 0 && !error) return null;

  return (
    <Select
      aria-label={select.label ? undefined : t('tagSelect.label')}
      placeholder={t('tagSelect.all')}
      data={tags.map((tag) => ({ value: tag, label: describeTag(t, tag) }))}
      value={value}
      onChange={(tag) => onChange(tag)}
      error={error && wordError(error)}
      searchable
      clearable
      clearButtonProps={{ 'aria-label': t('tagSelect.clear') }}
      nothingFoundMessage={t('tagSelect.noMatch')}
      leftSection={<IconTag size={16} aria-hidden />}
      comboboxProps={{ keepMounted: false }}
      w={220}
      maw="100%"
      {...select}
    />
  );
}
