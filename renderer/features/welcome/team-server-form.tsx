import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useTranslation } from 'react-i18next';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { EntryLayout } from '#renderer/shared/host/entry/entry-layout.tsx';
import { focusOnMount } from '#renderer/shared/host/entry/focus-on-mount.ts';
import { unwrap } from '#renderer/shared/host/outcome.ts';
import { StepForm } from './step-form.tsx';

export function TeamServerForm({ onBack }: { onBack: () => void }) {
  const { t } = useTranslation();
  const form = useForm({ initialValues: { address: '' } });
  const connect = useAction((address: string) => unwrap(bridge.chooseWayToRun({ mode: 'team', address })), {
    failure: false,
  });

  return (
    <EntryLayout title={t('welcome.team.title')} description={t('welcome.team.description')}>
      <StepForm
        submitLabel={t('welcome.team.connect')}
        canSubmit={form.values.address.trim() !== ''}
        action={connect}
        onSubmit={form.onSubmit(({ address }) => connect.mutate(address))}
        onBack={onBack}
      >
        <TextInput
          ref={focusOnMount}
          size="md"
          label={t('welcome.team.address')}
          placeholder="https://posture.example.com"
          inputMode="url"
          autoComplete="url"
          maxLength={2000}
          {...form.getInputProps('address')}
        />
      </StepForm>
    </EntryLayout>
  );
}
