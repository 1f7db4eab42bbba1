// Which new spell is an assigned fault that has come back. No I/O.
import type { Selectable } from 'kysely';
import { findCriterion } from '#contract/catalogue/index.ts';
import { RENEWED } from '#server/connectors/manual-entries/validity.ts';
import type { Tables } from '#server/platform/database/database.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';

export const COMEBACK_MS = 30 * DAY_MS;

export const FAULT_COLUMNS = [
  'findings.id',
  'findings.property_id',
  'source',
  'key',
  'criterion',
  'machine',
  'application',
  'effect',
  'opened_at',
  'closed_at',
] as const;

export type FaultSpell = Pick<
  Selectable<Tables['findings']>,
  | 'id'
  | 'property_id'
  | 'source'
  | 'key'
  | 'criterion'
  | 'machine'
  | 'application'
  | 'effect'
  | 'opened_at'
  | 'closed_at'
>;

/** The same for every spell of one fault. A machine's own fault, such as its disk, has a new key each time. */
export function faultOf({ property_id, source, key, criterion, machine, application }: FaultSpell): string {
  const isMachinesOwn =
    machine !== null && application === null && findCriterion(source, criterion)?.unit.kind === 'share';
  return JSON.stringify([property_id, source, ...(isMachinesOwn ? [criterion, machine] : [key])]);
}

/** Pairs each new spell with the closed one whose place it takes: that of the latest task to have its fault. */
export function matchComebacks<Fresh extends FaultSpell, Closed extends FaultSpell & { task_id: number }>(
  fresh: Fresh[],
  closed: Closed[],
): { spell: Fresh; before: Closed }[] {
  const byTask = closed.toSorted((one, other) => one.task_id - other.task_id);
  const latest = new Map(byTask.map((spell) => [faultOf(spell), spell]));
  return fresh.flatMap((spell) => {
    // An attestation that lasted as long as it could was no failed fix.
    if (spell.effect === RENEWED) return [];
    const before = latest.get(faultOf(spell));
    const isSoon = before?.closed_at && spell.opened_at.getTime() - before.closed_at.getTime() <= COMEBACK_MS;
    return isSoon ? [{ spell, before }] : [];
  });
}
