import { useMemo } from 'react';
import type { Call } from '#contract/call.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { type Permission, permissionsOf } from '#contract/roles.ts';
import { accessEntries } from '../hotels/hotel-access.ts';
import { type Me, useMe } from './me.ts';

/** What a screen or a control needs. Where there is a call behind it, name the call. */
export type Requirement = Permission | { anyOf: Permission[] } | Pick<Call, 'permission' | 'scope'>;

export type Can = (requirement: Requirement) => boolean;

/** `['all']`, or hotel codes. A server with roles gives an admin every hotel, whatever their list. */
export const hotelsOf = ({ permissions, is_admin, property_rights }: Me): string[] =>
  permissions && is_admin ? [ALL_HOTELS] : accessEntries(property_rights);

function canOf(me: Me): Can {
  // A server without roles knows only admins and normal users, and lets any admin act on the whole group.
  const held = new Set(['public', ...(me.permissions ?? permissionsOf(me.is_admin ? 'admin' : 'manager'))]);
  const reachesGroup = me.is_admin || hotelsOf(me).includes(ALL_HOTELS);

  return (requirement) => {
    if (typeof requirement === 'string') return held.has(requirement);
    if ('anyOf' in requirement) return requirement.anyOf.some((permission) => held.has(permission));
    return held.has(requirement.permission) && (requirement.scope !== 'group' || reachesGroup);
  };
}

/** Decides what is offered to the signed-in user. It protects nothing: the server checks every call itself. */
export function useCan(): Can {
  const me = useMe();
  return useMemo(() => canOf(me), [me]);
}
