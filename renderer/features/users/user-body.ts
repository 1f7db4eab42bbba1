import type { User } from '#contract/calls/users.ts';

export type UserDraft = Omit<User, 'id' | 'pid' | 'rights' | 'language'> & { id?: number };

/** The whole v1 user body. */
export const userBody = (user: UserDraft, hasRoles: boolean) => ({
  id: user.id,
  firstname: user.firstname.trim(),
  lastname: user.lastname.trim(),
  email: user.email.trim(),
  rights: user.is_admin ? ('admin' as const) : ('normal' as const),
  property_rights: user.property_rights,
  is_admin: user.is_admin,
  is_active: user.is_active,
  uid: user.uid,
  ...(hasRoles && { role: user.role, access_ends_on: user.access_ends_on }),
  ...(user.tag_rights && { tag_rights: user.tag_rights }),
});
