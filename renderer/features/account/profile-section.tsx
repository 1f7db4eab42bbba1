import { Box, Group, SimpleGrid, Text, TextInput } from '@mantine/core';
import type { SyntheticEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { getMe, updateMe } from '#contract/calls/users.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useMe } from '#renderer/shared/api/me.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { hotelsOf } from '#renderer/shared/api/permissions.ts';
import { refreshCalls } from '#renderer/shared/api/query-client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useDraft } from '#renderer/shared/api/use-draft.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { ConflictAlert } from '#renderer/shared/components/conflict-alert.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { DASH, formatDate } from '#renderer/shared/format.ts';
import { describeAccess } from '#renderer/shared/hotels/hotel-access.ts';
import { describeTags } from '#renderer/shared/hotels/tag-words.ts';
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

type Names = Record<'firstname' | 'lastname', string>;

const namesOf = ({ firstname, lastname }: Names) => ({
  firstname: firstname.trim(),
  lastname: lastname.trim(),
});

function NameForm() {
  const { t } = useTranslation();
  const draft = useDraft(namesOf(useMe()));
  const edited = namesOf(draft.values);
  const labels = { firstname: t('person.firstname'), lastname: t('person.lastname') };
  const editOf = useEdit<Names>(labels);
  const save = useAction(
    async () => {
      const current = namesOf((await send(getMe)).user);
      await send(updateMe, { body: editOf({ loaded: draft.loaded, edited, current }) });
      await refreshCalls();
    },
    { success: t('account.profile.saved'), onSuccess: draft.reset },
  );
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    save.mutate();
  };

  return (
    <Box component="form" mb="md" onSubmit={submit}>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        {(['firstname', 'lastname'] as const).map((name) => (
          <TextInput
            key={name}
            label={labels[name]}
            aria-required
            value={draft.values[name]}
            onChange={(event) => draft.set(name, event.currentTarget.value)}
          />
        ))}
        <Group align="flex-end">
          <BusyButton
            type="submit"
            disabled={!draft.isEdited || !edited.firstname || !edited.lastname}
            loading={save.isPending}
          >
            {t('common.save')}
          </BusyButton>
        </Group>
      </SimpleGrid>
      <ConflictAlert error={save.error} mt="sm" />
    </Box>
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
        {me.tag_rights && me.tag_rights.length > 0 && (
          <Fact
            name={t('tagRights.label')}
            value={describeTags(t, me.tag_rights)}
            hint={t('tagRights.hint')}
          />
        )}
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
