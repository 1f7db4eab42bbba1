import { z } from 'zod';
import { defineCall } from '../call.ts';
import { withExpected } from '../edits.ts';
import { day, email, language, listQuery, nothing, pidParams, requiredText, text, total } from '../fields.ts';
import { ROLES } from '../roles.ts';
import { tagRights } from '../tags.ts';

/** In `property_rights`, in either case: every hotel, present and future. */
export const ALL_HOTELS = 'all';

const rights = z.enum(['admin', 'normal']);

const user = z.object({
  id: z.number(),
  pid: z.number(),
  uid: z.string(),
  firstname: z.string(),
  lastname: z.string(),
  email: z.string(),
  /** These two only say whether the role is `admin`. A plain v1 server has no other roles. */
  rights,
  is_admin: z.boolean(),
  role: z.enum(ROLES).optional(),
  /** The last day of access, or null for no end. */
  access_ends_on: day.nullish(),
  is_active: z.boolean(),
  /**
   * `all`, or hotel codes joined by commas. An admin reaches every hotel whatever it says. Only in `/users/me` does
   * it also name the hotels that `tag_rights` adds, so that a user who is read and written back keeps their list.
   */
  property_rights: z.string(),
  /** Such as `Region:Iberia`. It adds every hotel that has one of them, now or later. */
  tag_rights: z.array(z.string()).optional(),
  language: language.optional(),
  /** Whether an identity at the single sign-on provider opens this account, whatever its address. */
  has_sign_on: z.boolean().optional(),
});
export type User = z.output<typeof user>;

const userFields = z.object({
  firstname: requiredText(100),
  lastname: requiredText(100),
  email,
  uid: text(100).nullish(),
  rights: rights.optional(),
  is_admin: z.boolean().optional(),
  /** If absent, `rights` or `is_admin` grants or removes the admin role, and any other role is kept. */
  role: z.enum(ROLES).optional(),
  access_ends_on: day.nullish(),
  is_active: z.boolean().optional(),
  /** A new user has `all` if it is left out, unless they have tag rights. */
  property_rights: text(100_000).optional(),
  tag_rights: tagRights.optional(),
  language: language.optional(),
});
export type UserFields = z.output<typeof userFields>;

export const getMe = defineCall({
  method: 'GET',
  path: '/users/me',
  summary: 'The signed-in user, and the permissions of their role',
  permission: 'account.edit',
  scope: 'self',
  answer: z.object({ user, permissions: z.array(z.string()).optional() }),
});

export const updateMe = defineCall({
  method: 'PATCH',
  path: '/users/me',
  summary: "Change one's own name or language",
  permission: 'account.edit',
  scope: 'self',
  body: withExpected(userFields.pick({ firstname: true, lastname: true, language: true }).partial()),
  answer: z.object({ user }),
});

export const listUsers = defineCall({
  method: 'GET',
  path: '/users',
  summary: "Users whose hotels all lie within the caller's, searched by first name",
  permission: 'users.read',
  scope: 'hotels',
  query: listQuery('name', 'pid', 'firstname', 'lastname', 'email', 'role', 'access_ends_on'),
  answer: z.object({ users: z.array(user), total }),
});

export const getUser = defineCall({
  method: 'GET',
  path: '/users/:pid',
  summary: 'One user',
  permission: 'users.read',
  scope: 'hotels',
  params: pidParams,
  answer: z.object({ user }),
});

export const createUser = defineCall({
  method: 'POST',
  path: '/users',
  summary: 'Create a user',
  permission: 'users.edit',
  scope: 'hotels',
  body: userFields,
  answer: z.object({ user }),
});

export const updateUser = defineCall({
  method: 'PUT',
  path: '/users/:pid',
  summary: 'Change a user. A field left out keeps its value',
  permission: 'users.edit',
  scope: 'hotels',
  params: pidParams,
  body: withExpected(
    userFields.partial().extend({
      /** For an account that passes to someone else: also does what `DELETE /users/:pid/sign-on` does. */
      unlink_sign_on: z.boolean().optional(),
    }),
  ),
  answer: z.object({ user }),
});

export const unlinkSignOn = defineCall({
  method: 'DELETE',
  path: '/users/:pid/sign-on',
  summary: "Forget a user's single sign-on identity, and revoke their sessions and tokens",
  permission: 'users.edit',
  scope: 'hotels',
  params: pidParams,
  answer: z.object({ user }),
});

export const deleteUser = defineCall({
  method: 'DELETE',
  path: '/users/:pid',
  summary: 'Delete a user, and revoke their tokens',
  permission: 'users.edit',
  scope: 'hotels',
  params: pidParams,
  answer: nothing,
});

export const restoreUser = defineCall({
  method: 'POST',
  path: '/users/:pid/restore',
  summary: 'Undo the deletion of a user',
  permission: 'users.edit',
  scope: 'hotels',
  params: pidParams,
  answer: z.object({ user }),
});
