import { setImmediate as yieldToOthers } from 'node:timers/promises';

/** A call waits for one slice at each of its queries. */
const SLICE_MS = 4;

/** The items of a long loop, between which other calls are answered. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    yield item;
    if (performance.now() < sliceEnd) continue;
    await yieldToOthers();
    sliceEnd = performance.now() + SLICE_MS;
  }
}
