// The rows that only the rest of the file shows to be bad.
import type { Problem } from '#contract/problem.ts';
import { roundedIdTest } from '#server/platform/imports/rounded-ids.ts';
import { excerpt } from '#server/platform/imports/values.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import type { GoodRow, RowReader } from './row-reader.ts';
import { pairKey } from './tally.ts';

const LARGEST_TOTAL = 10_000_000;

type Test = (row: GoodRow) => Problem | undefined;

/** Two that were rounded to one number would count once. */
function roundingTest(rows: GoodRow[]): Test {
  const isRoundedId = roundedIdTest(rows.map(({ id }) => id));
  const isRoundedSubject = roundedIdTest(rows.map(({ subject }) => subject));
  const rounded = (value: string) => describeProblem('own_rounded', { value: excerpt(value) });
  return ({ id, subject, outcomes }) => {
    if (isRoundedSubject(subject) && outcomes.some(({ total }) => total === undefined))
      return rounded(subject);
    return isRoundedId(id) && outcomes.some(({ check }) => check.kind === 'open') ? rounded(id) : undefined;
  };
}

/** Nothing tells whether a pair's numbers include the subjects that it lists, so neither is believed. */
async function pairTest(rows: GoodRow[]): Promise<Test> {
  const withSubjects = new Set<string>();
  const totals = new Map<string, number>();
  for await (const { hotel, outcomes } of paced(rows)) {
    for (const { check, total } of outcomes) {
      const key = pairKey(hotel.pid, check.pid);
      if (total === undefined) withSubjects.add(key);
      else totals.set(key, (totals.get(key) ?? 0) + total);
    }
  }
  return ({ hotel, outcomes }) => {
    for (const { check } of outcomes) {
      const key = pairKey(hotel.pid, check.pid);
      const total = totals.get(key);
      if (total === undefined) continue;
      if (withSubjects.has(key)) return describeProblem('own_mixed_rows', { name: check.name });
      if (total > LARGEST_TOTAL) return describeProblem('own_total_too_large', { most: LARGEST_TOTAL });
    }
    return undefined;
  };
}

/** Rejects them, and gives the others. */
export async function siftRows(reader: RowReader): Promise<GoodRow[]> {
  const [ofRounding, ofPair] = [roundingTest(reader.rows), await pairTest(reader.rows)];
  const good: GoodRow[] = [];
  for await (const row of paced(reader.rows)) {
    const problem = ofRounding(row) ?? ofPair(row);
    if (problem) reader.withdraw(row, problem);
    else good.push(row);
  }
  return good;
}
