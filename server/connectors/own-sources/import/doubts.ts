const ANY = '*';

/** What a rejected row may have been about. Whatever is left out could be anything. */
interface Doubt {
  hotelId?: number;
  checkPid?: number;
  identity?: string;
}

const keyOf = (...parts: (number | string | undefined)[]) => parts.map((part) => part ?? ANY).join(' ');

const orAny = <Part>(part: Part) => [part, undefined];

const pairKeys = (hotelId: number, checkPid: number) =>
  orAny(hotelId).flatMap((hotel) => orAny(checkPid).map((check) => keyOf(hotel, check)));

/** What a file's rejected rows leave unsettled. A row that could not be read must not pass for a fault that is gone. */
export class Doubts {
  readonly #faults = new Set<string>();
  readonly #strays = new Set<string>();
  readonly #sizes = new Map<string, number>();

  /** The row may have listed this fault, or without an identity, any. */
  addFault({ hotelId, checkPid, identity }: Doubt) {
    this.#faults.add(keyOf(hotelId, checkPid, identity));
  }

  /** The row belongs to this pair, and may have stood for this many faults. */
  addRow({ hotelId, checkPid }: Doubt, size: number) {
    const key = keyOf(hotelId, checkPid);
    this.#sizes.set(key, (this.#sizes.get(key) ?? 0) + size);
  }

  /** The row lists this fault at an unknown hotel. */
  addStray(checkPid: number, identity: string) {
    this.#strays.add(keyOf(checkPid, identity));
  }

  isStray(checkPid: number, identity: string) {
    return this.#strays.has(keyOf(checkPid, identity));
  }

  surelyLists(hotelId: number, checkPid: number, identity: string) {
    return this.#faults.has(keyOf(hotelId, checkPid, identity));
  }

  mayList(hotelId: number, checkPid: number, identity: string) {
    return pairKeys(hotelId, checkPid).some((pair) =>
      orAny(identity).some((each) => this.#faults.has(keyOf(pair, each))),
    );
  }

  hasRowAt(hotelId: number, checkPid: number) {
    return pairKeys(hotelId, checkPid).some((key) => this.#sizes.has(key));
  }

  /** How many faults the pair's rejected rows may stand for. */
  sizeAt(hotelId: number, checkPid: number) {
    return pairKeys(hotelId, checkPid).reduce((size, key) => size + (this.#sizes.get(key) ?? 0), 0);
  }
}
