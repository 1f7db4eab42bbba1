// How a group stood at a hotel on each day of a period. No I/O.
import { addDays, type Day } from '#server/platform/time/calendar.ts';

/** `attested` and `ticked` count. `expired` and `missing` are gaps. */
export type StretchState = 'attested' | 'ticked' | 'not_applicable' | 'expired' | 'missing';

export interface Days {
  first: Day;
  last: Day;
}

export interface Stretch extends Days {
  state: StretchState;
}

/** Like a score, a day is judged at its end. So a spell holds on the day that it starts, and not on the day that it ends. */
export interface Spell {
  startedOn: Day;
  endedOn: Day | null;
}

export interface TickSpell extends Spell {
  validUntil: Day | null;
  attestationId: number | null;
}

const holdsOn = (day: Day, { startedOn, endedOn }: Spell) =>
  startedOn <= day && (endedOn === null || day < endedOn);

function stateOn(day: Day, ticks: TickSpell[], exemptions: Spell[]): StretchState {
  if (exemptions.some((spell) => holdsOn(day, spell))) return 'not_applicable';
  const tick = ticks.find((spell) => holdsOn(day, spell));
  if (!tick) return 'missing';
  if (tick.validUntil !== null && tick.validUntil < day) return 'expired';
  return tick.attestationId === null ? 'ticked' : 'attested';
}

/** Cuts the days into unbroken stretches of one state, in order. */
export function stretchesOf({ first, last }: Days, ticks: TickSpell[], exemptions: Spell[]): Stretch[] {
  const turns = [
    first,
    ...[...ticks, ...exemptions].flatMap(({ startedOn, endedOn }) => [startedOn, endedOn ?? startedOn]),
    ...ticks.flatMap(({ validUntil }) => (validUntil ? addDays(validUntil, 1) : [])),
  ];
  const stretches: Stretch[] = [];
  for (const day of turns.filter((turn) => turn >= first && turn <= last).toSorted()) {
    const [previous, state] = [stretches.at(-1), stateOn(day, ticks, exemptions)];
    if (previous?.state === state) continue;
    if (previous) previous.last = addDays(day, -1);
    stretches.push({ first: day, last, state });
  }
  return stretches;
}
