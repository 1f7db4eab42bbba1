import { setImmediate as yieldToOthers } from 'node:timers/promises';

/** How long a loop runs before it yields. Each query of another request may wait this long. */
const SLICE_MS = 4;

/** Iterates over `items`, yielding to the event loop regularly so that other requests are answered. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    yield item;
    if (performance.now() < sliceEnd) continue;
    await yieldToOthers();
    sliceEnd = performance.now() + SLICE_MS;
  }
}
