import { expect, onTestFinished, test, vi } from 'vitest';
import { readTable } from '#server/platform/imports/read-table.ts';

test.each([
  ['CSV', 'site\nA\nB\nC'],
  ['JSON', '[{"site":"A"},{"site":"B"},{"site":"C"}]'],
])('other work runs while a slow %s file is read', async (_format, text) => {
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 100));
  onTestFinished(() => clock.mockRestore());

  const otherWork = vi.fn<() => void>();
  setImmediate(otherWork);
  const { rows } = await readTable(Buffer.from(text), { site: { required: true, longest: 1 } });
  expect(otherWork).toHaveBeenCalled();
  expect(rows).toHaveLength(3);
});
