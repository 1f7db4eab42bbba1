import type { Mapping } from '#contract/calls/own-imports.ts';
import { groupBy } from '#contract/group-by.ts';
import type { Problem } from '#contract/problem.ts';
import { nameTable } from '#contract/wildcards.ts';
import { hotelMatcher } from '#server/engine/sites/name-match.ts';
import { simplify } from '#server/platform/imports/columns.ts';
import { excerpt } from '#server/platform/imports/values.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';

export interface Hotel {
  pid: number;
  code: string;
  name: string;
  isSold: boolean;
}

/** A name that stands for no hotel that can take results. */
export interface Unplaced {
  problem: Problem;
  /** The hotels that it may well have meant. */
  likely: Hotel[];
}

/** Null where the mapping skips its rows. */
export type Placement = Hotel | Unplaced | null;

/** A suggestion is slow to find, and a column of people has a new name in each row. */
const MOST_SUGGESTED = 1000;
const MOST_REMEMBERED = 10_000;

const exactKey = (name: string) => name.toLowerCase();
/** A name of nothing but signs is compared as it is. */
const looseKey = (name: string) => simplify(name) || name;

function finderOf(hotels: Hotel[]) {
  const indexes = [exactKey, looseKey].flatMap((keyOf) =>
    (['code', 'name'] as const).map((field) => {
      const index = groupBy(hotels, (hotel) => keyOf(hotel[field]));
      return (name: string) => index.get(keyOf(name));
    }),
  );
  return (name: string) => indexes.map((find) => find(name)).find((found) => found !== undefined);
}

function onlyOneOf(found: Hotel[], name: string): Hotel | Unplaced {
  const values = { value: excerpt(name) };
  const [hotel, ...others] = found.filter(({ isSold }) => !isSold);
  if (!hotel) return { problem: describeProblem('own_hotel_sold', values), likely: [] };
  if (others.length === 0) return hotel;
  return { problem: describeProblem('own_hotel_ambiguous', values), likely: [hotel, ...others] };
}

/** Reads a file's names for hotels: by the mapping's own word, then as a code or a name, then by the mapping's patterns. */
export function hotelPlacer(hotels: Hotel[], aliases: Mapping['hotels']): (name: string) => Placement {
  const find = finderOf(hotels);
  const mapped = nameTable(aliases.map(({ name, pid }) => [name, pid] as const));
  const byPid = groupBy(hotels, ({ pid }) => pid);
  const match = hotelMatcher(hotels.filter(({ isSold }) => !isSold));
  const known = new Map<string, Placement>();
  let suggested = 0;

  function unknown(name: string): Unplaced {
    if (name === '')
      return { problem: describeProblem('import_missing_value', { column: 'hotel' }), likely: [] };
    const domain = name.slice(name.lastIndexOf('@') + 1);
    const suggestion = (suggested += 1) <= MOST_SUGGESTED ? match(excerpt(domain))?.hotel : undefined;
    const problem = describeProblem('own_unknown_hotel', { value: excerpt(name) });
    return { problem, likely: suggestion ? [suggestion] : [] };
  }

  /** The name of a deleted hotel must not fall to another's wider pattern, so it is unknown. */
  function asMapped(pid: number | null | undefined, name: string): Placement {
    if (pid === null) return null;
    const found = pid === undefined ? undefined : byPid.get(pid);
    return found ? onlyOneOf(found, name) : unknown(name);
  }

  function place(name: string): Placement {
    const pid = mapped.exactly(name);
    if (pid !== undefined) return asMapped(pid, name);
    const found = find(name);
    return found ? onlyOneOf(found, name) : asMapped(mapped.byPattern(name), name);
  }

  return (name) => {
    const remembered = known.get(name);
    if (remembered !== undefined) return remembered;
    const placement = place(name);
    if (known.size < MOST_REMEMBERED) known.set(name, placement);
    return placement;
  };
}
