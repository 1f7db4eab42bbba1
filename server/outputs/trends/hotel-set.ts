/** Hotels by id. A year's trend asks it a million times, for which a `Set` is several times slower. */
export class HotelSet {
  readonly ids: number[];
  readonly #flags: Uint8Array;

  constructor(ids: number[]) {
    this.ids = ids;
    this.#flags = new Uint8Array(ids.reduce((most, id) => Math.max(most, id), 0) + 1);
    for (const id of ids) this.#flags[id] = 1;
  }

  has(id: number): boolean {
    return id < this.#flags.length && this.#flags[id] === 1;
  }

  /** How many of these are in it, repeats included. */
  count(ids: number[]): number {
    let count = 0;
    for (const id of ids) if (this.has(id)) count++;
    return count;
  }
}
