import { TextInput } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { LONGEST_OWN_NAME } from '#contract/calls/own-sources.ts';

interface Props {
  hint: string;
  value: string;
  onChange: (name: string) => void;
}

/** The name of a source or a check, which opens its form. */
export function NameInput({ hint, value, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <TextInput
      data-autofocus
      required
      withAsterisk={false}
      label={t('ownSources.name')}
      description={hint}
      maxLength={LONGEST_OWN_NAME}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
