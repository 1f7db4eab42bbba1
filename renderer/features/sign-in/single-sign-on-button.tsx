import { Text } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { wordError, wordProblem } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { ErrorAlert } from '#renderer/shared/host/entry/error-alert.tsx';
import { useHostState } from '#renderer/shared/host/host-state.ts';
import { unwrap } from '#renderer/shared/host/outcome.ts';
import { currentLanguage } from '#renderer/shared/language.ts';

export function SingleSignOnButton() {
  const { t } = useTranslation();
  const { host, signOnProblem } = useHostState();
  const begin = useAction(() => unwrap(bridge.beginSingleSignOn(currentLanguage())), { failure: false });
  const cause = begin.error ? wordError(begin.error) : signOnProblem && wordProblem(signOnProblem);

  return (
    <>
      <BusyButton
        size="md"
        variant="default"
        leftSection={<IconKey size={18} aria-hidden />}
        loading={begin.isPending}
        onClick={() => begin.mutate(undefined)}
      >
        {t('signIn.singleSignOn')}
      </BusyButton>
      {cause !== null && <ErrorAlert title={t('signOn.failed')}>{cause}</ErrorAlert>}
      {cause === null && begin.isSuccess && host === 'desktop' && (
        <Text component="output" size="sm" c="dimmed" ta="center">
          {t('signIn.continueInBrowser')}
        </Text>
      )}
    </>
  );
}
