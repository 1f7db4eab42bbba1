import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { Needs } from '#server/engine/services.ts';
import { letOthersIn } from '#server/platform/database/turns.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { paced } from '#server/platform/time/paced.ts';
import { hasId, kindOf, secondOf } from './incident.ts';
import type { FileReport } from './read-file.ts';
import type { Row } from './store.ts';
import type { IncidentValues } from './tables.ts';

/** What incidents are compared by. */
interface Traits {
  key: string;
  kind: string;
  second: number;
  day: string;
  /** Of its data, which may be long. */
  digest: string;
}

type RecogniseNeeds = Needs<'db' | 'calendar'>;

const digestOf = (data: string) => hash('sha256', data, 'base64');
const NO_DATA = digestOf('');

const traitsOf = (
  { calendar }: RecogniseNeeds,
  key: string,
  values: Omit<IncidentValues, 'data' | 'is_false_positive'>,
  digest: string,
): Traits => ({
  key,
  kind: kindOf(values),
  second: secondOf(values),
  day: calendar.dayOf(values.occurred_at),
  digest,
});

const PAGE_ROWS = 1000;

/** The site's incidents on these days and between them, latest first. */
async function readTraits(
  services: RecogniseNeeds,
  table: 'incidents' | 'edited_incidents',
  siteId: number,
  days: Day[],
) {
  const { db, calendar } = services;
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return [];

  const traits: Traits[] = [];
  // The time is passed on as text, which keeps its microseconds.
  for (let from = { time: calendar.startOf(first).toISOString(), key: '' }; ;) {
    const rows = await db
      .selectFrom(table)
      .select(['key', 'category', 'type', 'occurred_at', sql<string>`occurred_at::text`.as('time')])
      .select(sql<string>`encode(sha256(convert_to(data, 'UTF8')), 'base64')`.as('digest'))
      .where('site_id', '=', siteId)
      .where(sql<boolean>`(occurred_at, key) > (${from.time}::text::timestamptz, ${from.key})`)
      .where('occurred_at', '<=', calendar.endOf(last))
      .orderBy('occurred_at')
      .orderBy('key')
      .limit(PAGE_ROWS)
      .execute();
    for (const row of rows) traits.push(traitsOf(services, row.key, row, row.digest));
    const end = rows[PAGE_ROWS - 1];
    if (!end) return traits.toReversed();
    from = end;
    await letOthersIn();
  }
}

/** Hands out each known incident once, to a row that has its type, time and, if the row has any, data. */
async function twinFinder(known: Traits[]) {
  const signature = ({ kind, second, digest }: Traits, hasData: boolean) =>
    `${kind} ${second} ${hasData && digest}`;
  const candidates = new Map<string, string[]>();
  for await (const traits of paced(known)) {
    for (const sign of [signature(traits, true), signature(traits, false)]) {
      if (!candidates.get(sign)?.push(traits.key)) candidates.set(sign, [traits.key]);
    }
  }

  const taken = new Set<string>();
  return (traits: Traits, hasData: boolean) => {
    const keys = candidates.get(signature(traits, hasData)) ?? [];
    let key = keys.pop();
    while (key !== undefined && taken.has(key)) key = keys.pop();
    if (key !== undefined) taken.add(key);
    return key;
  };
}

/** Shared by incidents that look like one event entered twice. */
const copyMark = ({ kind, day, second, digest }: Traits) =>
  `${kind} ${digest === NO_DATA ? second : day} ${digest}`;

/** Shared by an incident and what it may have become, when one of its values was put right in the file. */
const variantMarks = ({ kind, day, digest }: Traits) => [
  `type ${kind} ${day}`,
  ...(digest === NO_DATA ? [] : [`data ${digest} ${day}`]),
];

/** The lines of the new rows that resemble another incident. `missing` are the stored ones that the file lacks. */
async function findNearDuplicates(added: [line: number, Traits][], stored: Traits[], missing: Traits[]) {
  const copies = new Set<string>();
  for await (const traits of paced(stored)) copies.add(copyMark(traits));
  const [variants, variantsWithoutId] = [new Set<string>(), new Set<string>()];
  for await (const traits of paced(missing)) {
    for (const mark of variantMarks(traits)) {
      variants.add(mark);
      if (!hasId(traits.key)) variantsWithoutId.add(mark);
    }
  }

  const lines: number[] = [];
  for await (const [line, traits] of paced(added)) {
    // Two ids say that these are two incidents.
    const rivals = hasId(traits.key) ? variantsWithoutId : variants;
    const copy = copyMark(traits);
    if (copies.has(copy) || variantMarks(traits).some((mark) => rivals.has(mark))) lines.push(line);
    copies.add(copy);
  }
  return lines;
}

/**
 * Looks for the `unknown` rows, whose keys the site does not have, among its incidents. `twins` gives a row with no
 * id the key of the incident that it describes. Its own key would miss that incident if it came with an id, or with
 * data that this file lacks.
 */
export async function recognise(
  services: RecogniseNeeds,
  siteId: number | undefined,
  reports: Map<string, FileReport>,
  unknown: Row[],
) {
  const days = [...new Set(unknown.map((row) => services.calendar.dayOf(row.occurred_at)))].toSorted();
  const read = (table: 'incidents' | 'edited_incidents') =>
    siteId === undefined ? Promise.resolve([]) : readTraits(services, table, siteId, days);
  const stored = await read('incidents');
  const known = [...(await read('edited_incidents')), ...stored];
  const twinOf = await twinFinder(known.filter(({ key }) => !reports.has(key)));

  const twins = new Map<string, string>();
  const added: [line: number, Traits][] = [];
  for await (const row of paced(unknown)) {
    const { line = 0, data } = reports.get(row.key) ?? {};
    const traits = traitsOf(services, row.key, row, digestOf(row.data));
    const twin = hasId(row.key) ? undefined : twinOf(traits, data !== undefined);
    if (twin === undefined) added.push([line, traits]);
    else twins.set(row.key, twin);
  }

  const found = new Set(twins.values());
  const missing = stored.filter(({ key }) => !reports.has(key) && !found.has(key));
  return { twins, nearDuplicates: await findNearDuplicates(added, stored, missing) };
}
