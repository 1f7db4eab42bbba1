import { Button, TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';

export function SecretInput(props: TextInputProps) {
  const { t } = useTranslation();
  const [isShown, setShown] = useState(false);
  return (
    <TextInput
      type={isShown ? 'text' : 'password'}
      autoComplete="new-password"
      spellCheck={false}
      rightSectionWidth={88}
      rightSectionProps={{ style: { justifyContent: 'flex-end', paddingInlineEnd: 6 } }}
      rightSection={
        <Button
          size="compact-xs"
          variant="subtle"
          disabled={props.disabled}
          onClick={() => setShown(!isShown)}
        >
          {isShown ? t('common.hide') : t('common.show')}
        </Button>
      }
      {...props}
    />
  );
}
