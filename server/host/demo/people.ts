import type { DemoRole } from '#contract/calls/sign-in.ts';
import { ALL_HOTELS, type UserFields } from '#contract/calls/users.ts';
import { addUser, editUser } from '#server/accounts/users/changes.ts';
import { findUser } from '#server/accounts/users/queries.ts';
import type { Needs } from '#server/engine/services.ts';
import { FEATURED } from './hotels.ts';

const person = (firstname: string, lastname: string, property_rights: string, is_admin = false) => ({
  firstname,
  lastname,
  email: `${firstname}.${lastname}@example.com`.toLowerCase(),
  property_rights,
  is_admin,
});

/** Those whom one click signs in. */
export const DEMO_USERS: Record<DemoRole, UserFields> = {
  admin: person('Avery', 'Sample', ALL_HOTELS, true),
  manager: person('Morgan', 'Specimen', FEATURED.recovering),
};

export const OTHER_USERS: UserFields[] = [
  person('Robin', 'Placeholder', `${FEATURED.capped},HAL,PEB`),
  person('Camille', 'Exemple', 'BEL'),
  person('Jordan', 'Fictive', ALL_HOTELS),
];

/** Puts back what a visitor deleted, disabled or demoted, since the demo has no other way in. */
export async function demoUserId(services: Needs<'db' | 'clock'>, role: DemoRole): Promise<number> {
  const fields = DEMO_USERS[role];
  const known = await findUser(services.db, fields.email);
  const user = known
    ? await editUser(services.db, known.id, { is_active: true, is_admin: fields.is_admin })
    : await addUser(services, fields);
  return user.id;
}
