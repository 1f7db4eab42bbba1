import { Button, Group, Stack } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { wordError } from '#renderer/shared/api/problem.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { ErrorAlert } from '#renderer/shared/host/entry/error-alert.tsx';

interface Props {
  submitLabel: string;
  canSubmit: boolean;
  action: { isPending: boolean; error: Error | null };
  onSubmit: ComponentProps<'form'>['onSubmit'];
  onBack: () => void;
  children: ReactNode;
}

export function StepForm({ submitLabel, canSubmit, action, onSubmit, onBack, children }: Props) {
  const { t } = useTranslation();
  return (
    <form noValidate onSubmit={onSubmit}>
      <Stack>
        {children}
        {action.error && <ErrorAlert>{wordError(action.error)}</ErrorAlert>}
        <Group gap="sm" mt="xs" wrap="nowrap">
          <Button size="md" variant="default" flex="none" disabled={action.isPending} onClick={onBack}>
            {t('common.back')}
          </Button>
          <BusyButton size="md" type="submit" flex={1} disabled={!canSubmit} loading={action.isPending}>
            {submitLabel}
          </BusyButton>
        </Group>
      </Stack>
    </form>
  );
}
