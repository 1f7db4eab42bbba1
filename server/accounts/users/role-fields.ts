import type { UserFields } from '#contract/calls/users.ts';
import type { Role } from '#contract/roles.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** The role after a write. `rights` and `is_admin` only make or unmake an admin, and must agree with `role`. */
export function roleAfter({ role, rights, is_admin, uid }: Partial<UserFields>, current?: Role): Role {
  const isAdmin = is_admin ?? (rights && rights === 'admin');
  if (rights && isAdmin !== (rights === 'admin')) throw new Refusal(400, 'rights_disagree');

  const asked = role ?? current ?? 'manager';
  if (isAdmin === undefined || isAdmin === (asked === 'admin')) return asked;

  // A program that knows no roles may send a user back whole, `uid` and all, with the `role` that it read.
  if (role !== undefined && !uid) throw new Refusal(400, 'role_disagrees');
  return isAdmin ? 'admin' : 'manager';
}
