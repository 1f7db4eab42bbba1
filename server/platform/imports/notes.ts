import { describeProblem } from '#server/platform/problems/failure.ts';
import { excerpt } from './values.ts';

const MOST_NAMES = 10;

/** A note on how many, unless there are none. */
export const counted = (code: string, count: number) => (count > 0 ? [describeProblem(code, { count })] : []);

/** A note that names the first few, unless there are none. */
export function named(code: string, all: string[]) {
  const distinct = [...new Set(all)];
  const names =
    distinct.slice(0, MOST_NAMES).map(excerpt).join(', ') + (distinct.length > MOST_NAMES ? ', …' : '');
  return distinct.length > 0 ? [describeProblem(code, { count: distinct.length, names })] : [];
}
