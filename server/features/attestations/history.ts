// Everything here is as it was at the end of a period: what happened later is absent, so the answer never changes.
import { sql } from 'kysely';
import type { TemplateId } from '#contract/attestation-templates.ts';
import type { AttestationFile, AttestationStatus } from '#contract/calls/attestations.ts';
import { takesAttestations } from '#contract/calls/manual-entries.ts';
import { groupBy } from '#contract/group-by.ts';
import { isAmong, type HotelRights } from '#server/api/access/hotel-rights.ts';
import type { Needs } from '#server/platform/services.ts';
import { addDays, type Calendar, type Day } from '#server/platform/time/calendar.ts';
import { filesOfAttestation } from './files.ts';
import { stretchesOf, type Days, type Stretch } from './stretches.ts';

type HistoryNeeds = Needs<'db' | 'calendar'>;

export interface Scope extends Days {
  hotels: HotelRights;
}

/** A column's value if `moment` had come by `end`, and otherwise null. */
const knownBy = <Value>(end: Date, moment: string, column = moment) =>
  sql<Value | null>`case when ${sql.ref(moment)} <= ${end} then ${sql.ref(column)} end`;

/** A condition on a table of spells: it lasted into the period. */
const overlaps = (calendar: Calendar, { first, last }: Days) =>
  sql<boolean>`(started_at <= ${calendar.endOf(last)} and (ended_at is null or ended_at >= ${calendar.startOf(first)}))`;

interface PastGroup extends Days {
  groupId: number;
  name: string;
  template: TemplateId | null;
  validityDays: number | null;
  asksEvidence: boolean;
}

/** The manual groups that existed in the period, by id, each with those of its days on which it did. */
async function readPastGroups({ db, calendar }: HistoryNeeds, period: Days): Promise<PastGroup[]> {
  const versions = await db
    .selectFrom('manual_group_versions')
    .selectAll()
    .where('at', '<=', calendar.endOf(period.last))
    .orderBy('group_id')
    .orderBy('id')
    .execute();
  return [...groupBy(versions, (version) => version.group_id)].flatMap(([groupId, own]) => {
    const [oldest, newest] = [own[0], own.at(-1)];
    if (!oldest || !newest) return [];
    const createdOn = calendar.dayOf(oldest.at);
    const first = createdOn > period.first ? createdOn : period.first;
    const last = newest.is_deleted ? addDays(calendar.dayOf(newest.at), -1) : period.last;
    const { name, template, validity_days: validityDays, asks_evidence: asksEvidence } = newest;
    return first > last ? [] : [{ groupId, name, template, validityDays, asksEvidence, first, last }];
  });
}

export interface PastAttestation {
  id: number;
  hotelId: number;
  groupId: number | null;
  questId: number | null;
  /** Its group's or quest's, at submission. */
  name: string;
  note: string;
  files: AttestationFile[];
  submittedBy: number;
  submittedAt: Date;
  status: AttestationStatus;
  /** The same as `submittedBy` in a withdrawal, or where a sole admin decided their own. */
  decidedBy: number | null;
  decidedAt: Date | null;
  reason: string;
  /** As it was approved. Its ticks tell if it was ended sooner, or given another end. */
  validUntil: Day | null;
}

/** The attestations that were submitted, waiting, decided or in force in the period, by id. `fileChunks` reads their files. */
export function readPastAttestations(
  { db, calendar }: HistoryNeeds,
  scope: Scope,
): Promise<PastAttestation[]> {
  const end = calendar.endOf(scope.last);
  const wasInForce = sql`exists (
    select from manual_ticks
    where attestation_id = attestations.id and ${overlaps(calendar, scope)}
      and (manual_ticks.valid_until is null or manual_ticks.valid_until >= ${scope.first})
  )`;
  return db
    .selectFrom('attestations')
    .select(['id', 'property_id as hotelId', 'group_id as groupId', 'quest_id as questId', 'name', 'note'])
    .select([filesOfAttestation.as('files'), 'submitted_by as submittedBy', 'submitted_at as submittedAt'])
    .select([
      sql<AttestationStatus>`coalesce(${knownBy(end, 'decided_at', 'status')}, 'waiting')`.as('status'),
      knownBy<number>(end, 'decided_at', 'decided_by').as('decidedBy'),
      knownBy<Date>(end, 'decided_at').as('decidedAt'),
      sql<string>`coalesce(${knownBy(end, 'decided_at', 'reason')}, '')`.as('reason'),
      knownBy<Day>(end, 'decided_at', 'valid_until').as('validUntil'),
    ])
    .where(isAmong('property_id', scope.hotels))
    .where('submitted_at', '<=', end)
    .where(
      sql<boolean>`(decided_at is null or decided_at >= ${calendar.startOf(scope.first)} or ${wasInForce})`,
    )
    .orderBy('id')
    .execute();
}

interface PastSpell {
  id: number;
  hotelId: number;
  groupId: number;
  startedAt: Date;
  endedAt: Date | null;
}

/** A spell during which a toggle was on. A renewal or a new validity ends one and starts another; expiry ends none. */
export interface PastTick extends PastSpell {
  /** Null for a tick by hand. */
  attestationId: number | null;
  setBy: number | null;
  setAt: Date;
  validUntil: Day | null;
}

/** The ticks of every manual group that lasted into the period, by id. */
export const readPastTicks = ({ db, calendar }: HistoryNeeds, scope: Scope): Promise<PastTick[]> =>
  db
    .selectFrom('manual_ticks')
    .select(['id', 'property_id as hotelId', 'group_id as groupId', 'attestation_id as attestationId'])
    .select(['set_by as setBy', 'set_at as setAt', 'valid_until as validUntil', 'started_at as startedAt'])
    .select(knownBy<Date>(calendar.endOf(scope.last), 'ended_at').as('endedAt'))
    .where(isAmong('property_id', scope.hotels))
    .where(overlaps(calendar, scope))
    .orderBy('id')
    .execute();

/** A spell during which a group was not applicable at a hotel. */
export interface PastExemption extends PastSpell {
  /** The group's, when the spell began. */
  name: string;
  reason: string;
  startedBy: number;
  endedBy: number | null;
}

/** Those that lasted into the period, by id. */
export function readPastExemptions({ db, calendar }: HistoryNeeds, scope: Scope): Promise<PastExemption[]> {
  const end = calendar.endOf(scope.last);
  return db
    .selectFrom('manual_exemptions')
    .select(['id', 'property_id as hotelId', 'group_id as groupId', 'name', 'reason'])
    .select(['started_by as startedBy', 'started_at as startedAt'])
    .select([knownBy<number>(end, 'ended_at', 'ended_by').as('endedBy')])
    .select([knownBy<Date>(end, 'ended_at').as('endedAt')])
    .where(isAmong('property_id', scope.hotels))
    .where(overlaps(calendar, scope))
    .orderBy('id')
    .execute();
}

export interface GroupAtHotel {
  hotelId: number;
  group: PastGroup;
  /** They cover every day of the period on which the group existed, whether or not the hotel did. */
  stretches: Stretch[];
}

const isAttestable = ({ template, validityDays, asksEvidence }: PastGroup) =>
  template !== null || takesAttestations({ validity_days: validityDays, asks_evidence: asksEvidence });

function byCell<Spell extends PastSpell>(calendar: Calendar, spells: Spell[]) {
  const inDays = spells.map((spell) => ({
    ...spell,
    startedOn: calendar.dayOf(spell.startedAt),
    endedOn: spell.endedAt && calendar.dayOf(spell.endedAt),
  }));
  const cells = groupBy(inDays, ({ hotelId, groupId }) => `${hotelId} ${groupId}`);
  return (hotelId: number, groupId: number) => cells.get(`${hotelId} ${groupId}`) ?? [];
}

/** Which days each group that takes attestations, or has a template, stood at each hotel: by hotel as given, then by group. */
export async function readGroupsAtHotels(
  services: HistoryNeeds,
  scope: Days & { hotels: number[] },
): Promise<GroupAtHotel[]> {
  const groups = (await readPastGroups(services, scope)).filter(isAttestable);
  if (groups.length === 0) return [];

  const ticksAt = byCell(services.calendar, await readPastTicks(services, scope));
  const exemptionsAt = byCell(services.calendar, await readPastExemptions(services, scope));
  return scope.hotels.flatMap((hotelId) =>
    groups.map((group) => ({
      hotelId,
      group,
      stretches: stretchesOf(group, ticksAt(hotelId, group.groupId), exemptionsAt(hotelId, group.groupId)),
    })),
  );
}
