import { expect, test } from 'vitest';
import { HEIGHT, sparklinePath } from '#renderer/features/hotels/sparkline-path.ts';

function heightOf(scores) {
  const ys = [...sparklinePath(scores).matchAll(/ ([\d.]+)/g)].map(([, y]) => Number(y));
  return Math.max(...ys) - Math.min(...ys);
}

test('the line breaks where a day has no score, and a score of 0 is no gap', () => {
  const commands = sparklinePath([null, 80, 0, null, 70, null, 75, 76]).replaceAll(/[^ML]/g, '');
  expect(commands).toBe('MLMML');
});

test('a steady score stays nearly flat, and a collapse fills the height', () => {
  expect(heightOf([80, 81, 80])).toBeLessThan(HEIGHT / 10);
  expect(heightOf([90, 90, 40])).toBeGreaterThan(HEIGHT * 0.8);
  expect(heightOf([80, 80])).toBe(0);
});
