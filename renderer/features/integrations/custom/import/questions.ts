// Which of a file's values and names the admin is asked about.
import type { FileColumn, OwnImportResult } from '#contract/calls/own-imports.ts';
import { compareNames } from '#contract/names.ts';
import { valueKey } from '#contract/wildcards.ts';

export type Counted = FileColumn['values'][number];

/** A column's values, then the unknown ones that were too rare for its list. Spellings of one value are added up. */
export function valuesOf(column: FileColumn | undefined, unknown: Counted[]): Counted[] {
  const byKey = new Map<string, Counted>();
  for (const { value, rows } of column?.values ?? []) {
    const first = byKey.get(valueKey(value));
    byKey.set(valueKey(value), { value: first?.value ?? value, rows: (first?.rows ?? 0) + rows });
  }
  for (const { value, rows } of unknown) {
    if (!byKey.has(valueKey(value))) byKey.set(valueKey(value), { value, rows });
  }
  return [...byKey.values()];
}

/** The unknown values, and those that were answered just now, so that an answer stays where it was given. */
export function newAmong(values: Counted[], unknown: Counted[], isChanged: (value: string) => boolean) {
  const keys = new Set(unknown.map(({ value }) => valueKey(value)));
  return values.filter(({ value }) => keys.has(valueKey(value)) || isChanged(value));
}

type UnknownHotel = OwnImportResult['unknown_hotels'][number];

/** One of the tool's names for a hotel, or a pattern of them. */
export interface HotelName {
  name: string;
  /** Unknown for a name that was typed or saved. */
  rows?: number;
  suggestion?: UnknownHotel['suggestion'];
}

/** The pattern of an e-mail address's domain, or of an IPv4 address's network. */
export function patternOf(name: string): string | undefined {
  const domain = /^[^\s@]+(@[^\s@]+\.[^\s@]+)$/.exec(name)?.[1];
  if (domain) return `*${domain.toLowerCase()}`;
  const network = /^((?:\d{1,3}\.){3})\d{1,3}$/.exec(name)?.[1];
  return network && `${network}*`;
}

/** A group of addresses keeps a suggestion only if all of them have it. */
export function namesOf(unknown: UnknownHotel[], groupsAddresses: boolean): HotelName[] {
  const names = new Map<string, Required<HotelName>>();
  for (const { value, rows, suggestion } of unknown) {
    const name = (groupsAddresses && patternOf(value)) || value;
    const group = names.get(valueKey(name)) ?? { name, rows: 0, suggestion };
    const isAgreed = group.suggestion?.pid === suggestion?.pid;
    names.set(valueKey(name), {
      ...group,
      rows: group.rows + rows,
      suggestion: isAgreed ? suggestion : null,
    });
  }
  return [...names.values()];
}

/**
 * The file's names to ask about, the admin's own, and those that are settled and out of the way. `touched` are the ones typed or answered one
 * by one, which keep their place although the next preview no longer lists them.
 */
export function arrangeNames(unknown: HotelName[], touched: HotelName[], answered: HotelName[]) {
  const without = (names: HotelName[], others: HotelName[]) => {
    const keys = new Set(others.map(({ name }) => valueKey(name)));
    return names.filter(({ name }) => !keys.has(valueKey(name)));
  };
  const byName = (a: HotelName, b: HotelName) => compareNames(a.name, b.name);
  const typed = touched.filter(({ rows }) => rows === undefined);

  return {
    asked: [...without(touched, typed), ...without(unknown, [...touched, ...answered])].toSorted(byName),
    typed,
    settled: without(answered, touched).toSorted(byName),
  };
}
