import type { Closure } from '#contract/calls/findings.ts';
import { hasFaded, type Inspection, type SpellFacts } from '#server/engine/inspection.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { threatIdIn, type StoredFacts } from './corrections.ts';

/** A fault is fixed only where its machine, or its threat, is there to show it. */
export function closuresOf(facts: StoredFacts, lastDay: Day): Inspection['closureOf'] {
  const agents = new Map(facts.agents.map((agent) => [agent.id, agent]));
  const threats = new Map(facts.threats.map((threat) => [threat.id, threat]));
  // Machines that vanish all at once may well still be there.
  const whenGone = facts.hasLostAgents || agents.size === 0 ? undefined : 'retired';

  function ofThreat(spell: SpellFacts, id: string): Closure | undefined {
    const threat = threats.get(id);
    if (threat?.isFalsePositive) return 'false_positive';
    if (spell.criterion !== 'notResolved' && hasFaded(spell, lastDay)) return 'faded';
    if (!threat) return whenGone;
    return spell.criterion === 'notResolved' && threat.isResolved ? 'fixed' : undefined;
  }

  function ofMachine({ machine, application }: SpellFacts): Closure | undefined {
    const agent = agents.get(machine ?? '');
    if (!agent) return whenGone;
    return application !== null && agent.isScanned === false ? undefined : 'fixed';
  }

  return (spell) => {
    const threatId = threatIdIn(spell.key);
    return threatId === undefined ? ofMachine(spell) : ofThreat(spell, threatId);
  };
}
