// The embedded database has one connection and works on this thread, so long work takes turns with other calls.
import { setImmediate as nextPhase } from 'node:timers/promises';

/** One wait can end before the event loop has looked at its sockets. After two, it has. */
export async function letOthersIn(): Promise<void> {
  await nextPhase();
  await nextPhase();
}

/** Groups `items` in their order, up to `most` rows a group. An item with more is a group of its own. */
export function batchesOf<Item>(items: Item[], rowsOf: (item: Item) => number, most: number): Item[][] {
  const batches: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const rows = rowsOf(item);
    if (rows > room || batches.length === 0) {
      batches.push([]);
      room = most;
    }
    batches.at(-1)?.push(item);
    room -= rows;
  }
  return batches;
}
