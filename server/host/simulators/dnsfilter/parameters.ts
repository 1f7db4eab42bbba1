import { z } from 'zod';
import { Rejection, type SimulatedRequest } from '../simulator.ts';

export const flag = z.enum(['true', 'false']).transform((value) => value === 'true');
export const whole = z.string().regex(/^\d+$/).transform(Number);
export const idList = z
  .string()
  .regex(/^\d+(?:,\d+)*$/)
  .transform((ids) => ids.split(',').map(Number));

/** Stricter than DNSFilter, which ignores invalid parameters, so that a connector's mistake fails a test. */
export function parametersOf<Shape extends z.ZodRawShape>({ query }: SimulatedRequest, shape: Shape) {
  const checked = z.strictObject(shape).safeParse(Object.fromEntries(query));
  if (checked.success) return checked.data;
  throw new Rejection(400, { error: z.prettifyError(checked.error) });
}

export const notAuthorized = () => new Rejection(401, { error: 'Not Authorized' });
