import { expect, test } from 'vitest';
import { createFormat } from '#server/outputs/reports/pdf/format.ts';

test('a rate has two decimals, or as many as keep it from reading as 0', () => {
  expect([1.434, 0.07, 0.00408].map(createFormat('en').rate)).toEqual(['1.43', '0.07', '0.004']);
});
