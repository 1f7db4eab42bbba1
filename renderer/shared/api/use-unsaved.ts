import { notifyManager } from '@tanstack/react-query';
import { useState } from 'react';

/**
 * The changes that are being saved, oldest first, for a switch to show until the server's value is back. A mutation's
 * `isPending` comes a tick after the click, so a switch that went by it would first spring back.
 */
export function useUnsaved<Change>(save: (change: Change) => Promise<unknown>) {
  const [entries, setEntries] = useState<{ change: Change }[]>([]);

  function submit(change: Change) {
    const entry = { change };
    setEntries((all) => [...all, entry]);
    // Queued behind the news of the reload, or the old value would show in between.
    const settle = notifyManager.batchCalls(() => setEntries((all) => all.filter((each) => each !== entry)));
    save(change).then(settle, settle);
  }
  return [entries.map(({ change }) => change), submit] as const;
}
