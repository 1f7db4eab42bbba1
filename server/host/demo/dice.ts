/** A deterministic pseudo-random number from 0 up to 1: the same arguments give the same result. */
export type Dice = (first: number, second?: number) => number;

/** MurmurHash3's finalizer. */
function scramble(value: number) {
  const once = Math.imul(value ^ (value >>> 16), 0x85_eb_ca_6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2_b2_ae_35);
  return twice ^ (twice >>> 16);
}

/** Unlike a seeded generator it has no state, so any day can be invented without those before it. */
export function diceFor(...names: string[]): Dice {
  const seed = Buffer.from(names.join('/')).reduce((hash, byte) => scramble(hash + byte), 1);
  return (first, second = 0) => (scramble(scramble(seed + first) + second) >>> 0) / 2 ** 32;
}

export function pick<Items extends readonly [unknown, ...unknown[]]>(
  items: Items,
  roll: number,
): Items[number] {
  return items[Math.floor(roll * items.length)] ?? items[0];
}

/** Stochastic rounding: up or down, so that the average is preserved. */
export const roundBy = (value: number, roll: number) => Math.floor(value + roll);

/** Smooth noise between -1 and 1, changing direction about once per `period`. */
export function drift(dice: Dice, day: number, period: number) {
  const turn = Math.floor(day / period);
  const along = (1 - Math.cos(Math.PI * (day / period - turn))) / 2;
  return 2 * (dice(turn, period) * (1 - along) + dice(turn + 1, period) * along) - 1;
}
