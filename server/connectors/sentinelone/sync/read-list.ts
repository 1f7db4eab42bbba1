import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { z } from 'zod';
import type { SyncContext } from '#server/engine/connector.ts';
import { describeProblem, Failure } from '#server/platform/problems/failure.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { paced } from '#server/platform/time/paced.ts';
import { faultyField } from '#server/platform/vendor-http/answer.ts';
import type { Client, Pages, Settings } from '../client.ts';
import { malformedRecord, type MalformedRecord } from '../convert.ts';

type ListName = 'sites' | 'agents' | 'applications' | 'threats';

/** What each step of a sync works with. */
export type Step = SyncContext<Settings> & { client: Client };

export interface List<Row> {
  rows: Row[];
  /** What could be salvaged from the malformed records. */
  malformed: MalformedRecord[];
  /** A few records short of its total, so one that it lacks may still exist. */
  isShort: boolean;
}

/** Parses every record of a list, and holds what `keep` makes of each page. A malformed one is reported and set aside. */
export async function readPages<Row, Kept>(
  name: ListName,
  pages: Pages,
  schema: z.ZodType<Row>,
  { report, warn }: Pick<Step, 'report' | 'warn'>,
  keep: (rows: Row[]) => Promise<Kept[]>,
): Promise<List<Kept>> {
  const list: List<Kept> = { rows: [], malformed: [], isShort: false };
  for await (const { records, found, total } of pages) {
    const rows: Row[] = [];
    for await (const record of paced(records)) {
      const converted = schema.safeParse(record);
      if (converted.success) rows.push(converted.data);
      else list.malformed.push({ ...malformedRecord.parse(record), field: faultyField(converted.error) });
    }
    for (const kept of await keep(rows)) list.rows.push(kept);
    list.isShort = found < (total ?? 0);
    await report({ step: name, done: found, total });
    await yieldToOthers();
  }

  if (list.isShort) warn(describeProblem(`sentinelone_short_${name}`));
  for (const { label, field } of list.malformed) {
    warn(describeProblem(`sentinelone_odd_${name}`, { label, field }));
  }
  return list;
}

export const readList = <Row>(
  name: ListName,
  pages: Pages,
  schema: z.ZodType<Row>,
  step: Pick<Step, 'report' | 'warn'>,
) => readPages(name, pages, schema, step, (rows) => Promise.resolve(rows));

/** Several malformed records and no valid one mean an unknown format, which must not look like an empty list. */
export function requireReadable<Read extends Omit<List<unknown>, 'isShort'>>(list: Read): Read {
  const [first, second] = list.malformed;
  if (list.rows.length > 0 || !first || !second) return list;
  throw new Failure('sentinelone_unreadable_list', { records: list.malformed.length, field: first.field });
}

/** Deduplicates by id, keeping the last: a record that changes during paging can come twice. */
export const dedupeById = <Row extends { id: string }>(rows: Row[]) => [
  ...new Map(rows.map((row) => [row.id, row])).values(),
];

/** A day's grace allows for a clock or a time zone that runs ahead. */
export const isInFuture = (time: Date | null, now: Date) =>
  time !== null && time.getTime() - now.getTime() > DAY_MS;
