import type { UserFields } from '#contract/calls/users.ts';
import type { Role } from '#contract/roles.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** The role after a write. `rights` and `is_admin` only make or unmake an admin, and must agree with `role`. */
export function roleAfter({ role, rights, is_admin, uid }: Partial<UserFields>, current?: Role): Role {
  const isAdmin = is_admin ?? (rights && rights === 'admin');
  if (rights && isAdmin !== (rights === 'admin')) throw new Refusal(400, 'rights_disagree');

  const asked = role ?? current ?? 'manager';
  if (isAdmin === undefined || isAdmin === (asked === 'admin')) return asked;

  // A program may send a user back whole, `uid` and all, with one of the two changed. That one is then meant.
  const isSentBack = Boolean(uid) && current !== undefined;
  if (role === undefined || (isSentBack && role === current)) return isAdmin ? 'admin' : 'manager';
  if (isSentBack && isAdmin === (current === 'admin')) return role;
  throw new Refusal(400, 'role_disagrees');
}
