import { FileInput } from '@mantine/core';
import { IconFileUpload } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';

interface Props {
  /** What the file should hold. */
  hint?: string;
  disabled: boolean;
  value: File | null;
  onChange: (file: File | null) => void;
}

export function FileChoice({ hint, ...input }: Props) {
  const { t } = useTranslation();
  return (
    <FileInput
      label={t('imports.file')}
      description={hint}
      placeholder={t('imports.choose')}
      leftSection={<IconFileUpload size={16} aria-hidden />}
      // So that a file which was just corrected can be chosen again.
      fileInputProps={{ onClick: ({ currentTarget }) => void (currentTarget.value = '') }}
      data-autofocus
      {...input}
    />
  );
}
