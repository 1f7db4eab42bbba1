import type { Role } from '#contract/roles.ts';
import type { Services } from '#server/engine/services.ts';
import { auditValues } from '#server/features/disputes/changes.ts';
import { readDispute } from '#server/features/disputes/queries.ts';
import { addDays, HOUR_MS, type Day } from '#server/platform/time/calendar.ts';
import { actingAs } from './acting.ts';
import { FEATURED } from './hotels.ts';

interface Risk {
  hotel: string;
  criterion: string;
  dayOfMarch: number;
  asker: Role;
  decider: Role;
  reason: string;
  note: string;
}

const RISKS: Risk[] = [
  {
    hotel: FEATURED.recovering,
    criterion: 'diskNotEncrypted',
    dayOfMarch: 4,
    asker: 'manager',
    decider: 'regional_admin',
    reason: 'Its disk is too old to encrypt, and a new one is on order.',
    note: 'Until the end of the quarter. Keep its room locked.',
  },
  {
    hotel: FEATURED.capped,
    criterion: 'diskNotEncrypted',
    dayOfMarch: 17,
    asker: 'regional_admin',
    decider: 'admin',
    reason: 'Encrypting it takes a night, and the hotel is full until April.',
    note: 'Until the end of the quarter.',
  },
];

/** The first day of the latest April, on which the latest finished March was over. */
function lastAprilFirst(today: Day): Day {
  const year = Number(today.slice(0, 4));
  return today >= `${year}-04-01` ? `${year}-04-01` : `${year - 1}-04-01`;
}

async function acceptRisk(services: Services, risk: Risk, expiresOn: Day) {
  const { db, calendar } = services;
  const tenOClock = (day: Day) => new Date(calendar.startOf(day).getTime() + 10 * HOUR_MS);
  const askedOn = addDays(expiresOn, risk.dayOfMarch - 32);
  const [askedAt, decidedAt] = [tenOClock(askedOn), tenOClock(addDays(askedOn, 1))];

  const spell = await db
    .selectFrom('findings')
    .innerJoin('properties', 'properties.id', 'property_id')
    .select(['property_id', 'source', 'key as finding_key', 'criterion', 'subject', 'detail', 'opened_at'])
    .where('code', '=', risk.hotel)
    .where('criterion', '=', risk.criterion)
    .where('opened_at', '<', askedAt)
    .where((eb) => eb.or([eb('closed_at', 'is', null), eb('closed_at', '>', decidedAt)]))
    .orderBy('closed_at', 'desc')
    .orderBy('findings.id')
    .limit(1)
    .executeTakeFirst();
  if (!spell) return;

  const asOf = (role: Role, moment: Date) => actingAs(services, role, { now: () => moment });
  const [asker, decider] = [await asOf(risk.asker, askedAt), await asOf(risk.decider, decidedAt)];
  const { opened_at, ...finding } = spell;
  const hotels = [spell.property_id];

  await db.transaction().execute(async (trx) => {
    const { id } = await trx
      .insertInto('disputes')
      .values({
        ...finding,
        found_on: calendar.dayOf(opened_at),
        kind: 'accepted_risk',
        reason: risk.reason,
        expires_on: expiresOn,
        status: 'upheld',
        asked_by: asker.user.userId,
        asked_at: askedAt,
        decided_by: decider.user.userId,
        decided_at: decidedAt,
        note: risk.note,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    const upheld = auditValues(await readDispute({ ...decider.services, db: trx }, decider.user, id));
    const waiting = { ...upheld, status: 'waiting', note: '' };
    await asker.services.audit.record(trx, { action: 'dispute-opened', hotels, after: waiting });
    await decider.services.audit.record(trx, {
      action: 'dispute-decided',
      hotels,
      before: waiting,
      after: upheld,
    });
  });
}

/**
 * Gives the auditor's pack of March its exceptions. They are about findings that were open then, and have since
 * expired. An accepted risk moves no score, so the history stays as it is.
 */
export async function addPastDisputes(services: Services): Promise<void> {
  const expiresOn = lastAprilFirst(services.calendar.dayOf(services.clock.now()));
  for (const risk of RISKS) await acceptRisk(services, risk, expiresOn);
}
