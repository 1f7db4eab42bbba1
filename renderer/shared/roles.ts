import type { TFunction } from 'i18next';
import type { User } from '#contract/calls/users.ts';
import type { Role } from '#contract/roles.ts';

type Holder = Pick<User, 'role' | 'is_admin'>;

/** On a server without roles, a normal user may do what a manager may. */
export const roleOf = ({ role, is_admin }: Holder): Role => role ?? (is_admin ? 'admin' : 'manager');

export const roleName = (t: TFunction, user: Holder): string => t(`roles.names.${roleOf(user)}`);

/** What a server without roles calls its two kinds of user. */
export const rightsName = (t: TFunction, { is_admin }: Holder): string =>
  is_admin ? t('roles.admin') : t('roles.normal');
