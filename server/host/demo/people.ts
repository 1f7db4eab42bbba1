import { ALL_HOTELS, type UserFields } from '#contract/calls/users.ts';
import type { Role } from '#contract/roles.ts';
import { addUser, editUser } from '#server/accounts/users/changes.ts';
import { findUser } from '#server/accounts/users/queries.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { FEATURED, SEABOARD } from './hotels.ts';

const person = (firstname: string, lastname: string, property_rights: string, role: Role = 'manager') => ({
  firstname,
  lastname,
  email: `${firstname}.${lastname}@example.com`.toLowerCase(),
  property_rights,
  role,
});

/** The Seaboard's hotels. It has a capped hotel, a silent firewall, the demo's manager with their disputes, and Robin's hotels. */
const REGION = [FEATURED.capped, FEATURED.recovering, FEATURED.stale, 'ALD', 'HAL', 'PEB'];

/** The accounts with one-click sign-in. */
export const DEMO_USERS: Record<Role, UserFields> = {
  admin: person('Avery', 'Sample', ALL_HOTELS, 'admin'),
  regional_admin: { ...person('Reese', 'Example', '', 'regional_admin'), tag_rights: [SEABOARD] },
  analyst: person('Alex', 'Mockup', ALL_HOTELS, 'analyst'),
  auditor: person('Aubrey', 'Template', REGION.join(), 'auditor'),
  manager: person('Morgan', 'Specimen', FEATURED.recovering),
};

export const OTHER_USERS: UserFields[] = [
  person('Robin', 'Placeholder', `${FEATURED.capped},HAL,PEB`),
  person('Camille', 'Exemple', 'BEL'),
  person('Jordan', 'Fictive', ALL_HOTELS),
];

/** A visitor may have deleted some of these hotels. */
async function existingAmong(db: Database, propertyRights = ALL_HOTELS) {
  const hotels = await db.selectFrom('properties').select('code').execute();
  const known = new Set([ALL_HOTELS, ...hotels.map(({ code }) => code)]);
  return propertyRights
    .split(',')
    .filter((code) => known.has(code))
    .join();
}

/** Puts back what a visitor deleted, disabled or demoted, since the demo has no other way in. */
export async function demoUserId(services: Needs<'db' | 'clock' | 'calendar'>, role: Role): Promise<number> {
  const fields = DEMO_USERS[role];
  const known = await findUser(services.db, fields.email);
  const user = known
    ? await editUser(services, known.id, { is_active: true, role, access_ends_on: null })
    : await addUser(services, {
        ...fields,
        property_rights: await existingAmong(services.db, fields.property_rights),
      });
  return user.id;
}
