import type { Services } from '#server/engine/services.ts';
import { addDispute, decide } from '#server/features/disputes/changes.ts';
import { readFixList } from '#server/features/fixes/fix-list.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import { actingAs } from './acting.ts';
import { FEATURED } from './hotels.ts';
import { addPastDisputes } from './past-disputes.ts';

const RISK_DAYS = 60;

/** None of them changes a score until a visitor decides it. */
const DISPUTES = [
  {
    criterion: 'outOfDate',
    kind: 'accepted_risk',
    isUpheld: true,
    reason: 'The door lock supplier has yet to approve the new agent.',
  },
  {
    criterion: 'diskNotEncrypted',
    kind: 'false_positive',
    isUpheld: false,
    reason: 'Its drive encrypts itself, which the agent does not see.',
  },
  {
    criterion: 'high',
    kind: 'accepted_risk',
    isUpheld: false,
    reason: 'The spa bookings need this version until they move.',
  },
] as const;

/** Has the demo's manager dispute a few findings, once there are findings. */
export async function addFirstDisputes(services: Services): Promise<void> {
  const { db, clock, calendar } = services;
  const hotel = await db
    .selectFrom('properties')
    .select('id')
    .where('code', '=', FEATURED.recovering)
    .executeTakeFirst();
  if (!hotel || (await db.selectFrom('disputes').select('id').limit(1).executeTakeFirst())) return;

  await addPastDisputes(services);
  const manager = await actingAs(services, 'manager');
  const admin = await actingAs(services, 'admin');
  const expires_on = addDays(calendar.dayOf(clock.now()), RISK_DAYS);
  const { fixes } = await readFixList(services, hotel.id);

  for (const { criterion, isUpheld, ...request } of DISPUTES) {
    const fix = fixes.find((candidate) => candidate.criterion === criterion);
    if (!fix) continue;
    const dispute = await addDispute(manager.services, manager.user, hotel.id, {
      ...request,
      finding_id: fix.id,
      expires_on,
    });
    if (isUpheld) await decide(admin.services, admin.user, dispute.pid, { status: 'upheld' });
  }
}
