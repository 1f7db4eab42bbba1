// What must change in the ledger for it to say what one source found at one hotel. No I/O.
import type { Closure } from '#contract/calls/findings.ts';
import { findCriterion, type SourceId } from '#contract/catalogue/index.ts';
import type { Inspection } from '#server/engine/inspection.ts';
import { harmlessCriteria } from './harmless.ts';
import { openSpell, updateSpell, type LedgerContext } from './rows.ts';
import type { OpenSpell } from './tables.ts';

export interface Difference<Spell> {
  opened: OpenSpell[];
  /** Each with its new values. */
  updated: Spell[];
  closed: { spell: Spell; closedAs: Closure }[];
}

const isPastEvent = (source: SourceId, criterion: string) =>
  findCriterion(source, criterion)?.unit.kind === 'event';

/** A resolved threat keeps its key, but the open fault and the event that goes on fading are two spells. */
const isSameFault = (source: SourceId, before: string, after: string) =>
  before === after || isPastEvent(source, before) === isPastEvent(source, after);

export function differenceOf<Spell extends OpenSpell>(
  open: Spell[],
  { findings, closureOf }: Inspection,
  context: LedgerContext,
): Difference<Spell> {
  const { source, unrecorded = harmlessCriteria(source) } = context;
  const { opened, updated, closed }: Difference<Spell> = { opened: [], updated: [], closed: [] };
  const unseen = new Map(open.map((spell) => [spell.key, spell]));

  /** With no reason to close it, a spell is held. Returns whether it closed. */
  function end(spell: Spell, closedAs: Closure | undefined): boolean {
    if (closedAs) closed.push({ spell, closedAs });
    else if (!spell.is_held) updated.push({ ...spell, is_held: true });
    return closedAs !== undefined;
  }

  for (const finding of findings) {
    const [criterion] = finding.criteria;
    if (unrecorded.includes(criterion)) continue;
    const spell = unseen.get(finding.formerKey ?? finding.key);
    if (spell) unseen.delete(spell.key);

    if (spell && isSameFault(source, spell.criterion, criterion)) {
      const changed = updateSpell(spell, finding, context);
      if (changed) updated.push(changed);
    } else if (!spell || end(spell, isPastEvent(source, spell.criterion) ? 'faded' : closureOf(spell))) {
      opened.push(openSpell(finding, context));
    }
  }
  for (const spell of unseen.values())
    end(spell, unrecorded.includes(spell.criterion) ? 'retired' : closureOf(spell));
  return { opened, updated, closed };
}
