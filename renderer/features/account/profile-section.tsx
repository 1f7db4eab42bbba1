import { Group, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useTranslation } from 'react-i18next';
import { updateMe } from '#contract/calls/users.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useMe } from '#renderer/shared/api/me.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { hotelsOf } from '#renderer/shared/api/permissions.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { DASH, formatDate } from '#renderer/shared/format.ts';
import { describeAccess } from '#renderer/shared/hotels/hotel-access.ts';
import { rightsName, roleName, roleOf } from '#renderer/shared/roles.ts';

const Fact = ({ name, value, hint }: { name: string; value: string; hint?: string }) => (
  <div>
    <Text component="dt" size="xs" c="dimmed">
      {name}
    </Text>
    <Text component="dd" fw={500} style={{ overflowWrap: 'anywhere' }}>
      {value || DASH}
      {hint && (
        <Text size="xs" c="dimmed">
          {hint}
        </Text>
      )}
    </Text>
  </div>
);

function NameForm() {
  const { t } = useTranslation();
  const me = useMe();
  const form = useForm({ initialValues: { firstname: me.firstname, lastname: me.lastname } });
  const body = { firstname: form.values.firstname.trim(), lastname: form.values.lastname.trim() };
  const isChanged = body.firstname !== me.firstname || body.lastname !== me.lastname;
  const save = useAction(() => send(updateMe, { body }), { success: t('account.profile.saved') });

  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <SimpleGrid cols={{ base: 1, sm: 3 }} mb="md">
        <TextInput label={t('person.firstname')} aria-required {...form.getInputProps('firstname')} />
        <TextInput label={t('person.lastname')} aria-required {...form.getInputProps('lastname')} />
        <Group align="flex-end">
          <BusyButton
            type="submit"
            disabled={!isChanged || !body.firstname || !body.lastname}
            loading={save.isPending}
          >
            {t('common.save')}
          </BusyButton>
        </Group>
      </SimpleGrid>
    </form>
  );
}

export function ProfileSection() {
  const { t } = useTranslation();
  const me = useMe();
  const hasRoles = useFeature('roles');
  const isEditable = useFeature('profile');
  return (
    <Section title={t('account.profile.title')} description={t('account.profile.description')}>
      {isEditable && <NameForm />}
      <SimpleGrid component="dl" cols={{ base: 1, sm: 3 }} m={0}>
        {!isEditable && <Fact name={t('account.name')} value={`${me.firstname} ${me.lastname}`} />}
        <Fact name={t('person.email')} value={me.email} />
        {hasRoles ? (
          <Fact
            name={t('person.role')}
            value={roleName(t, me)}
            hint={t(`roles.descriptions.${roleOf(me)}`)}
          />
        ) : (
          <Fact name={t('person.rights')} value={rightsName(t, me)} />
        )}
        <Fact name={t('person.hotelAccess')} value={describeAccess(t, hotelsOf(me).join())} />
        {hasRoles && (
          <Fact
            name={t('person.accessEndsOn')}
            value={me.access_ends_on ? formatDate(me.access_ends_on) : t('person.noEnd')}
          />
        )}
      </SimpleGrid>
    </Section>
  );
}
