import { expect, test } from 'vitest';
import { z } from 'zod';
import { conform } from '#renderer/shared/api/conform.ts';

test.each([
  [z.number(), '-1.50', -1.5],
  [z.number(), '2254944730938802937', '2254944730938802937'],
  [z.number(), '007', '007'],
  [z.number(), '', ''],
  [z.number(), null, null],
  [z.boolean(), '0', false],
  [z.boolean(), 1, true],
  [z.string(), null, ''],
  [z.string(), '12', '12'],
  [z.string().nullish(), null, null],
  [z.boolean().optional(), null, undefined],
  [z.enum(['high']), 'HIGH', 'high'],
  [z.record(z.string(), z.boolean()), null, {}],
  [
    z.object({ rows: z.array(z.object({ pid: z.number() })) }),
    { rows: [{ pid: '1', more: '2' }] },
    { rows: [{ pid: 1, more: '2' }] },
  ],
  [z.object({ rows: z.array(z.number()) }), {}, {}],
])(
  'an answer is brought to the type of its schema, where nothing is lost by it (%#)',
  (schema, sent, read) => {
    expect(conform(schema, sent)).toEqual(read);
  },
);
