import { SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useTranslation } from 'react-i18next';
import { isEmail } from '#contract/fields.ts';
import type { FirstAdmin } from '#contract/local-server.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { EntryLayout } from '#renderer/shared/host/entry/entry-layout.tsx';
import { focusOnMount } from '#renderer/shared/host/entry/focus-on-mount.ts';
import { NoKeyringNotice } from '#renderer/shared/host/no-keyring-notice.tsx';
import { unwrap } from '#renderer/shared/host/outcome.ts';
import { currentLanguage } from '#renderer/shared/language.ts';
import { StepForm } from './step-form.tsx';

const NAME_FIELD = { size: 'md', maxLength: 100 };

export function FirstAdminForm({ onBack }: { onBack: () => void }) {
  const { t } = useTranslation();
  const form = useForm<FirstAdmin>({
    initialValues: { firstname: '', lastname: '', email: '' },
    validate: { email: (email) => (isEmail(email.trim()) ? null : t('signIn.invalidEmail')) },
  });
  const create = useAction((admin: FirstAdmin) => unwrap(bridge.createFirstAdmin(admin)), { failure: false });
  const { firstname, lastname, email } = form.values;

  return (
    <EntryLayout title={t('welcome.admin.title')} description={t('welcome.admin.description')} width={440}>
      <StepForm
        submitLabel={t('welcome.admin.create')}
        canSubmit={[firstname, lastname, email].every((value) => value.trim() !== '')}
        action={create}
        onSubmit={form.onSubmit((admin) => create.mutate({ ...admin, language: currentLanguage() }))}
        onBack={onBack}
      >
        <SimpleGrid cols={2}>
          <TextInput
            ref={focusOnMount}
            label={t('welcome.admin.firstname')}
            autoComplete="given-name"
            {...NAME_FIELD}
            {...form.getInputProps('firstname')}
          />
          <TextInput
            label={t('welcome.admin.lastname')}
            autoComplete="family-name"
            {...NAME_FIELD}
            {...form.getInputProps('lastname')}
          />
        </SimpleGrid>
        <TextInput
          size="md"
          type="email"
          label={t('signIn.email')}
          autoComplete="email"
          {...form.getInputProps('email')}
        />
      </StepForm>
      <NoKeyringNotice />
    </EntryLayout>
  );
}
