import { Button, TextInput, type TextInputProps } from '@mantine/core';
import { type RefAttributes, type SyntheticEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { SECRET_MASK } from '#contract/calls/vendor.ts';

/** Selected, the mask of a saved secret is replaced by what is typed instead of becoming a part of it. */
function selectMask({ currentTarget }: SyntheticEvent<HTMLInputElement>) {
  if (currentTarget.value === SECRET_MASK) currentTarget.select();
}

export function SecretInput(props: TextInputProps & RefAttributes<HTMLInputElement>) {
  const { t } = useTranslation();
  const [isShown, setShown] = useState(false);
  return (
    <TextInput
      type={isShown ? 'text' : 'password'}
      autoComplete="new-password"
      spellCheck={false}
      onFocus={selectMask}
      onClick={selectMask}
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
