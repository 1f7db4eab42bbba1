import { updateUser, type User } from '#contract/calls/users.ts';
import type { Can } from '#renderer/shared/api/permissions.ts';
import { roleOf } from '#renderer/shared/roles.ts';

export const mayEdit = (can: Can, user: User): boolean =>
  can(updateUser) && (can('roles.grant') || roleOf(user) === 'manager');
