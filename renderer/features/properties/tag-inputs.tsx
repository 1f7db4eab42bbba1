import { Autocomplete, type AutocompleteProps } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listTags } from '#contract/calls/tags.ts';
import { LONGEST_TAG_NAME, LONGEST_TAG_VALUE, tagKey } from '#contract/tags.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';

/** Only suggestions: without them a tag can still be typed, and the server gives it the spelling in use. */
const useTagsInUse = () => useCall(listTags).data?.tags ?? [];

export function TagNameInput(input: AutocompleteProps) {
  const { t } = useTranslation();
  return (
    <Autocomplete
      data={[...new Set(useTagsInUse().map(({ name }) => name))]}
      placeholder={t('hotelTags.namePlaceholder')}
      maxLength={LONGEST_TAG_NAME}
      {...input}
    />
  );
}

export function TagValueInput({ tagName, ...input }: AutocompleteProps & { tagName: string }) {
  const { t } = useTranslation();
  const ofName = useTagsInUse().filter(({ name }) => tagKey(name) === tagKey(tagName.trim()));
  return (
    <Autocomplete
      data={[...new Set(ofName.map(({ value }) => value))]}
      placeholder={tagName ? undefined : t('hotelTags.valuePlaceholder')}
      maxLength={LONGEST_TAG_VALUE}
      {...input}
    />
  );
}
