import { expect, test, vi } from 'vitest';
import { MIB } from '#contract/sizes.ts';
import { bumpDataVersion, createCache } from '#server/platform/database/cache.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const { db } = (await startTestServer()).services;

test('a cache drops its oldest values to stay within its capacity, and all of them with their version', async () => {
  const cache = createCache(db);
  async function computedAmong(keys: string[]) {
    const computed: string[] = [];
    for (const key of keys) {
      await cache.get(key, () => {
        computed.push(key);
        return Promise.resolve(Buffer.alloc(12 * MIB));
      });
    }
    return computed;
  }
  expect(await computedAmong(['a', 'b', 'a', 'b'])).toEqual(['a', 'b']);
  expect(await computedAmong(['c', 'b', 'a'])).toEqual(['c', 'a']);
  await bumpDataVersion(db);
  expect(await computedAmong(['a'])).toEqual(['a']);
});

test('callers share a computation, and a failed one is tried again', async () => {
  const cache = createCache(db);
  await expect(cache.get('a', () => Promise.reject(new Error('Away')))).rejects.toThrow('Away');

  let finish;
  const compute = vi.fn(() => new Promise((resolve) => (finish = resolve)));
  const first = cache.get('a', compute);
  await vi.waitUntil(() => finish);
  const second = cache.get('a', compute);
  await cache.get('b', () => Promise.resolve([]));
  finish(['back']);
  expect(await Promise.all([first, second])).toEqual([['back'], ['back']]);
  expect(compute).toHaveBeenCalledTimes(1);
});

test('a value that is being computed reaches its caller although the version moves on', async () => {
  const cache = createCache(db);
  const value = await cache.get('a', async () => {
    await bumpDataVersion(db);
    await cache.get('b', () => Promise.resolve([]));
    return ['old'];
  });
  expect(value).toEqual(['old']);
  expect(await cache.get('a', () => Promise.resolve(['new']))).toEqual(['new']);
});
