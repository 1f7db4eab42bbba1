import { expect, test, vi } from 'vitest';
import { createMemo } from '#server/features/leaderboard/memo.ts';

test('a memo drops its oldest values to stay within its capacity, and all of them with their version', async () => {
  const memo = createMemo<string>(10);
  const computed: string[] = [];
  async function ask(version: string, keys: string[]) {
    for (const key of keys) {
      await memo(version)(key, () => {
        computed.push(key);
        return Promise.resolve('four');
      });
    }
    return computed.splice(0);
  }
  expect(await ask('1', ['a', 'b', 'a', 'b'])).toEqual(['a', 'b']);
  expect(await ask('1', ['c', 'b', 'a'])).toEqual(['c', 'a']);
  expect(await ask('2', ['a'])).toEqual(['a']);
});

test('callers share a computation, and a failed one is tried again', async () => {
  const memo = createMemo<string>(10)('1');
  const compute = vi
    .fn<() => Promise<string>>()
    .mockRejectedValueOnce(new Error('Away'))
    .mockResolvedValue('back');
  const together = await Promise.allSettled([memo('a', compute), memo('a', compute)]);
  expect(together.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(await memo('a', compute)).toBe('back');
  expect(compute).toHaveBeenCalledTimes(2);
});
