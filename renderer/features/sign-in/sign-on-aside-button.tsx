import { Button } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { SIGN_ON_START_PATH } from '#contract/calls/single-sign-on.ts';
import { currentLanguage } from '#renderer/shared/language.ts';

/** In a new tab, since going to the provider in this one would lose the locked page. */
export function SignOnAsideButton() {
  const { t } = useTranslation();
  return (
    <Button
      component="a"
      href={`${SIGN_ON_START_PATH}?aside=true&language=${currentLanguage()}`}
      target="_blank"
      size="md"
      variant="default"
      leftSection={<IconKey size={18} aria-hidden />}
    >
      {t('signIn.singleSignOn')}
    </Button>
  );
}
