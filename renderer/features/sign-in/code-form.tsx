import { Anchor, Paper, Stack, Text, TextInput } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { focusOnMount } from '#renderer/shared/host/entry/focus-on-mount.ts';
import { useCodeSignIn } from './use-code-sign-in.ts';

const ANNOUNCED = { role: 'alert' };

function WhereTheCodeIs({ shownCode, hasMail }: { shownCode?: string; hasMail: boolean }) {
  const { t } = useTranslation();
  return (
    <Paper component="output" radius="md" px="md" py="xs" fz="sm" bg="var(--mantine-primary-color-light)">
      {shownCode ? t('signIn.codeShown') : hasMail ? t('signIn.codeMailed') : t('signIn.codeInConsole')}
      {shownCode && (
        <Text span display="block" className="figures" fz={24} fw={600} lts="0.15em">
          {shownCode}
        </Text>
      )}
    </Paper>
  );
}

export function CodeForm({ hasMail, knownEmail }: { hasMail: boolean; knownEmail?: string }) {
  const { t } = useTranslation();
  const signIn = useCodeSignIn(knownEmail);

  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        signIn.submit();
      }}
    >
      <Stack>
        <TextInput
          size="md"
          type="email"
          label={t('signIn.email')}
          autoComplete="email"
          value={signIn.email}
          error={signIn.errors.email}
          errorProps={ANNOUNCED}
          onChange={(event) => signIn.setEmail(event.currentTarget.value)}
        />
        {signIn.isCodeSent && (
          <>
            <WhereTheCodeIs shownCode={signIn.shownCode} hasMail={hasMail} />
            <TextInput
              ref={focusOnMount}
              size="md"
              label={t('signIn.code')}
              inputMode="numeric"
              autoComplete="one-time-code"
              maxLength={64}
              value={signIn.code}
              error={signIn.errors.code}
              errorProps={ANNOUNCED}
              onChange={(event) => signIn.setCode(event.currentTarget.value)}
            />
          </>
        )}
        <BusyButton size="md" type="submit" disabled={!signIn.canSubmit} loading={signIn.isBusy}>
          {signIn.isCodeSent ? t('signIn.login') : t('signIn.sendCode')}
        </BusyButton>
        {signIn.isCodeSent && (
          <Anchor component="button" type="button" size="sm" mx="auto" onClick={signIn.resend}>
            {t('signIn.resend')}
          </Anchor>
        )}
      </Stack>
    </form>
  );
}
