import { z } from 'zod';
import { defineCall } from '../call.ts';
import { email, language, listQuery, nothing, pidParams, requiredText, text, total } from '../fields.ts';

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
  rights,
  is_admin: z.boolean(),
  is_active: z.boolean(),
  /** `all`, or hotel codes joined by commas. */
  property_rights: z.string(),
  language: language.optional(),
});
export type User = z.output<typeof user>;

const userFields = z.object({
  firstname: requiredText(100),
  lastname: requiredText(100),
  email,
  uid: text(100).nullish(),
  rights: rights.optional(),
  is_admin: z.boolean().optional(),
  is_active: z.boolean().optional(),
  property_rights: text(100_000).optional(),
  language: language.optional(),
});
export type UserFields = z.output<typeof userFields>;

export const getMe = defineCall({
  method: 'GET',
  path: '/users/me',
  summary: 'The signed-in user',
  access: 'signed-in',
  answer: z.object({ user }),
});

export const updateMe = defineCall({
  method: 'PATCH',
  path: '/users/me',
  summary: "Change one's own name or language",
  access: 'signed-in',
  body: userFields.pick({ firstname: true, lastname: true, language: true }).partial(),
  answer: z.object({ user }),
});

export const listUsers = defineCall({
  method: 'GET',
  path: '/users',
  summary: 'Users, searched by first name',
  access: 'admin',
  query: listQuery('name', 'pid', 'firstname', 'lastname', 'email'),
  answer: z.object({ users: z.array(user), total }),
});

export const getUser = defineCall({
  method: 'GET',
  path: '/users/:pid',
  summary: 'One user',
  access: 'admin',
  params: pidParams,
  answer: z.object({ user }),
});

export const createUser = defineCall({
  method: 'POST',
  path: '/users',
  summary: 'Create a user',
  access: 'admin',
  body: userFields,
  answer: z.object({ user }),
});

export const updateUser = defineCall({
  method: 'PUT',
  path: '/users/:pid',
  summary: 'Change a user. A field left out keeps its value',
  access: 'admin',
  params: pidParams,
  body: userFields.partial(),
  answer: z.object({ user }),
});

export const deleteUser = defineCall({
  method: 'DELETE',
  path: '/users/:pid',
  summary: 'Delete a user, and revoke their tokens',
  access: 'admin',
  params: pidParams,
  answer: nothing,
});

export const restoreUser = defineCall({
  method: 'POST',
  path: '/users/:pid/restore',
  summary: 'Undo the deletion of a user',
  access: 'admin',
  params: pidParams,
  answer: z.object({ user }),
});
