import type { Role } from '#contract/roles.ts';
import { createAudit } from '#server/api/audit/audit.ts';
import type { Services } from '#server/engine/services.ts';
import { DEMO_USERS, demoUserId } from './people.ts';

/** What they do is audited, which gives the demo's auditor something to read. */
export async function actingAs(services: Services, role: Role, clock = services.clock) {
  const user = { userId: await demoUserId(services, role), role, hotels: 'all' } as const;
  const audit = createAudit(
    { ...services, clock },
    { ...user, email: DEMO_USERS[role].email, via: 'session', ip: null },
  );
  return { user, services: { ...services, clock, audit } };
}
