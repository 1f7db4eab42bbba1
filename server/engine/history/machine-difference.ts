// What must change in the history for it to say which machines one source reports at one hotel. No I/O.
import type { MachineFacts } from '#server/engine/inventory.ts';

export const MACHINE_FACTS = [
  'machine',
  'name',
  'type',
  'system',
  'agent_version',
  'is_encrypted',
  'is_up_to_date',
  'is_scanned',
  'is_dormant',
] as const satisfies (keyof MachineFacts)[];

/** A machine that has changed is in both lists: its spell closes, and another opens. */
export function machineDifference<Spell extends MachineFacts>(open: Spell[], reported: MachineFacts[]) {
  const unmatched = new Map(open.map((spell) => [spell.machine, spell]));
  const opened: MachineFacts[] = [];
  for (const facts of reported) {
    const spell = unmatched.get(facts.machine);
    if (spell && MACHINE_FACTS.every((fact) => spell[fact] === facts[fact])) unmatched.delete(facts.machine);
    else opened.push(facts);
  }
  return { opened, closed: [...unmatched.values()] };
}
