import { sql } from 'kysely';
import type { Finding, Spell } from '#contract/calls/findings.ts';
import { findCriterion, type SourceId } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import { compareNames } from '#contract/names.ts';
import { readUnrecordedCriteria } from '#server/engine/findings/harmless.ts';
import { isOpen, selectSpells, toSpell, type SpellRow } from '#server/engine/findings/spells.ts';
import { splitFindingId } from '#server/features/findings/ids.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { readUnrecordedFindings, type FindingNeeds } from './unrecorded.ts';

/** A spell as the API returns it, with the ledger's fields that a forecast needs. */
export interface OpenFinding extends Pick<SpellRow, 'key' | 'criteria' | 'effect' | 'is_held'> {
  spell: Spell;
}

const selectOpenSpells = ({ db, clock, calendar }: FindingNeeds, hotelId: number) =>
  selectSpells(db, calendar.dayOf(clock.now())).where('property_id', '=', hotelId).where(isOpen);

export async function readOpenFindings(services: FindingNeeds, hotelId: number): Promise<OpenFinding[]> {
  const rows = await selectOpenSpells(services, hotelId).execute();
  return rows.map((row) => {
    const { key, criteria, effect, is_held } = row;
    return { key, criteria, effect, is_held, spell: toSpell(row) };
  });
}

export const isUrgent = ({ severity }: Spell) => severity === 'urgent';

/** How many faults it stands for: more than one where its source only counts them. Log lines are no faults. */
export function faultsIn({ source, criterion, count }: Pick<Finding, 'source' | 'criterion' | 'count'>) {
  if (count === null) return 1;
  const kind = findCriterion(source, criterion)?.unit.kind;
  return kind === 'share' || kind === 'open' ? count : 1;
}

/** Nothing keeps an urgent finding off the list. */
export function placeOf({ spell, is_held }: OpenFinding) {
  if (isUrgent(spell)) return 'listed';
  if (is_held) return 'unseen';
  return spell.dispute?.status === 'upheld' ? 'accepted' : 'listed';
}

export const groupsOf = (all: OpenFinding[], keyOf: (found: OpenFinding) => string | null) => [
  ...groupBy(all, keyOf).values(),
];

export const byCap = (one: Spell, other: Spell) => (one.cap ?? NO_CAP) - (other.cap ?? NO_CAP);
export const byName = (one: Finding, other: Finding) =>
  compareNames(one.subject, other.subject) || compareNames(one.id, other.id);
export const byDay = (one: Day | null, other: Day | null) =>
  Number((one ?? '') > (other ?? '')) - Number((one ?? '') < (other ?? ''));

/** One of a hotel's open findings, by its id. */
export async function findFinding(services: FindingNeeds, hotelId: number, id: string) {
  const parts = splitFindingId(id);
  if (!parts) return undefined;
  const { source, key } = parts;

  const row = await selectOpenSpells(services, hotelId)
    .where('source', '=', source)
    .where('key', '=', key)
    .executeTakeFirst();
  const finding = row
    ? toSpell(row)
    : (await readUnrecordedFindings(services, hotelId, source)).find((each) => each.id === id);
  return finding && { key, finding };
}

interface Behind {
  source: SourceId;
  criterion: string;
}

async function readCounted(services: FindingNeeds, hotelId: number, { source, criterion }: Behind) {
  if ((await readUnrecordedCriteria(services.db, source)).includes(criterion)) {
    const unrecorded = await readUnrecordedFindings(services, hotelId, source);
    return unrecorded.filter((finding) => finding.criterion === criterion);
  }
  // A threat can stay open for longer than its detection counts.
  const isEvent = findCriterion(source, criterion)?.unit.kind === 'event';
  const rows = await selectOpenSpells(services, hotelId)
    .where('source', '=', source)
    .where(sql<boolean>`${criterion} = any(criteria)`)
    .where('is_held', '=', false)
    .$if(isEvent, (all) => all.where('fades_on', 'is not', null))
    .execute();
  return rows.map(toSpell);
}

/** The machines or events behind one criterion, newest first. Accepted risks cost points, so they are among them. */
export async function readFindings(
  services: FindingNeeds,
  hotelId: number,
  behind: Behind,
): Promise<Finding[]> {
  const findings = await readCounted(services, hotelId, behind);
  return findings.toSorted((one, other) => byDay(other.since, one.since) || byName(one, other));
}
