import { createContext, type ReactNode, useState } from 'react';
import type { Spell } from '#contract/calls/findings.ts';
import { AcknowledgeDialog } from './acknowledge-dialog.tsx';

export const AskToAcknowledge = createContext<((spell: Spell) => void) | null>(null);

/** Holds the dialog for all the rows within, since a refresh can take a row away while its note is being written. */
export function AcknowledgeScope({ children }: { children: ReactNode }) {
  const [spell, setSpell] = useState<Spell>();
  return (
    <AskToAcknowledge value={setSpell}>
      {children}
      {spell && <AcknowledgeDialog spell={spell} onClose={() => setSpell(undefined)} />}
    </AskToAcknowledge>
  );
}
