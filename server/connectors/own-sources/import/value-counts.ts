import { LONGEST_MAPPED_VALUE } from '#contract/calls/own-imports.ts';

/** A column of people has a new value in each row. */
const MOST_COUNTED = 2000;

/** How many rows have each of the first different values. */
export class ValueCounts {
  readonly #rows = new Map<string, number>();

  add(text: string) {
    const value = text.slice(0, LONGEST_MAPPED_VALUE).toWellFormed();
    const rows = this.#rows.get(value) ?? 0;
    if (rows > 0 || this.#rows.size < MOST_COUNTED) this.#rows.set(value, rows + 1);
  }

  get size() {
    return this.#rows.size;
  }

  commonest(most: number) {
    const all = [...this.#rows].map(([value, rows]) => ({ value, rows }));
    return all.toSorted((one, other) => other.rows - one.rows).slice(0, most);
  }
}
