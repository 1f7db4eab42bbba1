import { useTranslation } from 'react-i18next';
import { updateUser, type User } from '#contract/calls/users.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { describeAccess } from '#renderer/shared/hotels/hotel-access.ts';
import { describeTags } from '#renderer/shared/hotels/tag-words.ts';
import { roleName } from '#renderer/shared/roles.ts';
import { useReadUser } from './use-read-user.ts';
import { userBody, type UserDraft } from './user-body.ts';

/** Saves what differs between a user as they were loaded and as they were edited. */
export function useSaveUser() {
  const { t } = useTranslation();
  const hasRoles = useFeature('roles');
  const readUser = useReadUser();
  const editOf = useEdit<ReturnType<typeof userBody>>(
    {
      firstname: t('person.firstname'),
      lastname: t('person.lastname'),
      email: t('person.email'),
      role: t('person.role'),
      access_ends_on: t('person.accessEndsOn'),
      property_rights: t('person.hotelAccess'),
      tag_rights: t('tagRights.label'),
    },
    (user) => ({
      role: roleName(t, user),
      access_ends_on: user.access_ends_on ? formatDate(user.access_ends_on) : t('person.noEnd'),
      property_rights: describeAccess(t, user.property_rights),
      tag_rights: describeTags(t, user.tag_rights),
    }),
  );

  return async (loaded: User, edited: UserDraft, extras?: { unlink_sign_on: true }): Promise<void> => {
    const current = await readUser(loaded.pid);
    if (!current) throw new Error(t('states.missing'));
    const edit = editOf({
      loaded: userBody(loaded, hasRoles),
      edited: userBody(edited, hasRoles),
      current: userBody(current, hasRoles),
    });
    await send(updateUser, { params: { pid: loaded.pid }, body: { ...edit, ...extras } });
  };
}
