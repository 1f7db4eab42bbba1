import { createContext, useMemo, useState } from 'react';
import type { Fix } from '#contract/calls/fixes.ts';

export interface Ticks {
  ids: ReadonlySet<string>;
  set: (findings: { id: string }[], isTicked: boolean) => void;
}

export const TicksContext = createContext<Ticks>({ ids: new Set(), set: () => undefined });

/** The fixes that are ticked. One that leaves the list, as a sync finds it done, is no longer among them. */
export function useTicks(fixes: Fix[]): Ticks {
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());

  return useMemo(
    () => ({
      ids: new Set(fixes.map(({ id }) => id).filter((id) => chosen.has(id))),
      set(findings, isTicked) {
        const next = new Set(chosen);
        for (const { id } of findings) {
          if (isTicked) next.add(id);
          else next.delete(id);
        }
        setChosen(next);
      },
    }),
    [fixes, chosen],
  );
}
