import { Group, Radio, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useTranslation } from 'react-i18next';
import { listProperties } from '#contract/calls/properties.ts';
import { ALL_HOTELS, createUser, updateUser, type User } from '#contract/calls/users.ts';
import { isEmail } from '#contract/fields.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { accessEntries } from '#renderer/shared/hotels/hotel-access.ts';
import { HotelAccessPicker } from '#renderer/shared/hotels/hotel-access-picker.tsx';
import { userBody, type UserDraft } from './user-body.ts';

const NEW_USER: UserDraft = {
  firstname: '',
  lastname: '',
  email: '',
  uid: '',
  is_admin: false,
  is_active: true,
  property_rights: ALL_HOTELS,
};

/** Adds a user, or edits the one given. */
export function UserForm({ user, onClose }: { user?: User; onClose: () => void }) {
  const { t } = useTranslation();
  const hotels = useCall(listProperties);
  const form = useForm<UserDraft>({
    initialValues: user ?? NEW_USER,
    validate: { email: (email) => (isEmail(email.trim()) ? null : t('users.invalidEmail')) },
  });
  const body = userBody(form.values);
  const access = accessEntries(body.property_rights);
  const lacksAccess = Boolean(user) && access.length === 0;

  const save = useAction(
    () => (user ? send(updateUser, { params: { pid: user.pid }, body }) : send(createUser, { body })),
    { success: user ? t('users.updated') : t('users.created'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={user ? t('users.edit') : t('users.add')}
      size={500}
      canSubmit={Boolean(body.firstname && body.lastname && body.email) && !lacksAccess}
      action={save}
      onSubmit={form.onSubmit(() => save.mutate())}
      onClose={onClose}
    >
      <Group grow align="flex-start" gap="sm">
        <TextInput
          label={t('person.firstname')}
          aria-required
          data-autofocus
          {...form.getInputProps('firstname')}
        />
        <TextInput label={t('person.lastname')} aria-required {...form.getInputProps('lastname')} />
      </Group>
      <TextInput
        label={t('person.email')}
        inputMode="email"
        spellCheck={false}
        aria-required
        {...form.getInputProps('email')}
      />
      <Radio.Group
        label={t('person.rights')}
        description={t('users.rightsHint')}
        value={body.rights}
        onChange={(rights) => form.setFieldValue('is_admin', rights === 'admin')}
      >
        <Group mt={8}>
          <Radio value="normal" label={t('roles.normal')} />
          <Radio value="admin" label={t('roles.admin')} />
        </Group>
      </Radio.Group>
      <Loaded query={hotels}>
        {({ properties }) => (
          <HotelAccessPicker
            label={t('person.hotelAccess')}
            description={access.length === 0 && !user ? t('users.noAccessHint') : t('users.accessHint')}
            error={lacksAccess && t('users.accessRequired')}
            hotels={properties}
            by="code"
            value={access}
            onChange={(entries) => form.setFieldValue('property_rights', entries.join())}
          />
        )}
      </Loaded>
    </FormModal>
  );
}
