import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { z } from 'zod';
import type { SyncContext } from '#server/engine/connector.ts';
import { describeProblem, Failure } from '#server/platform/problems/failure.ts';
import { faultyField } from '#server/platform/vendor-http/answer.ts';
import type { Client, Pages, Settings } from '../client.ts';
import { oddRecord, type OddRecord } from '../convert.ts';

type ListName = 'sites' | 'agents' | 'applications' | 'threats';

/** What each step of a sync works with. */
export type Step = SyncContext<Settings> & { client: Client };

export interface List<Row> {
  rows: Row[];
  /** What could be made out of the records that could not be read. */
  odd: OddRecord[];
}

/** Converts every record of a list. One that cannot be read is reported and set aside. */
export async function readList<Row>(
  name: ListName,
  pages: Pages,
  schema: z.ZodType<Row>,
  { report, warn }: Pick<Step, 'report' | 'warn'>,
): Promise<List<Row>> {
  const list: List<Row> = { rows: [], odd: [] };
  for await (const { records, total } of pages) {
    for (const record of records) {
      const converted = schema.safeParse(record);
      if (converted.success) list.rows.push(converted.data);
      else list.odd.push({ ...oddRecord.parse(record), field: faultyField(converted.error) });
    }
    await report({ step: name, done: list.rows.length + list.odd.length, total });
    await yieldToOthers();
  }

  for (const { label, field } of list.odd) {
    warn(describeProblem(`sentinelone_odd_${name}`, { label, field }));
  }
  return list;
}

/** Several odd records and no good one mean another format, which must not pass for an empty list. */
export function requireReadable<Row>(list: List<Row>): List<Row> {
  const [first, second] = list.odd;
  if (list.rows.length > 0 || !first || !second) return list;
  throw new Failure('sentinelone_unreadable_list', { records: list.odd.length, field: first.field });
}

/** A record that changes while its list is being paged can come twice. The later copy is the newer. */
export const lastOfEach = <Row extends { id: string }>(rows: Row[]) => [
  ...new Map(rows.map((row) => [row.id, row])).values(),
];
