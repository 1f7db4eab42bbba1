/** Explanations are shown to two decimals, as sums that a reader can check by hand. */

interface Line {
  points: number;
}

const hundredths = (points: number) => Math.round(100 * points);

export const rounded = (points: number) => hundredths(points) / 100;

export const totalOf = (lines: Line[]) => lines.reduce((total, { points }) => total + points, 0);

/**
 * Rounds the lines so that they lead exactly from the rounded `start` to the rounded `end`, by the largest
 * remainder method. Lines that round to zero are left out.
 */
export function balance<Item extends Line>(start: number, lines: Item[], end: number): Item[] {
  const entries = lines.map((line) => ({ line, shown: hundredths(line.points) }));
  const odd = entries.reduce((left, { shown }) => left - shown, hundredths(end) - hundredths(start));
  const step = Math.sign(odd);
  const shortfall = ({ line, shown }: (typeof entries)[number]) => step * (100 * line.points - shown);

  const nearest = entries.toSorted((one, other) => shortfall(other) - shortfall(one));
  for (const entry of nearest.slice(0, Math.abs(odd))) entry.shown += step;
  return entries.flatMap(({ line, shown }) => (shown === 0 ? [] : [{ ...line, points: shown / 100 }]));
}

/** Splits off the largest lines. The rest is never a single line, since its summary would be no shorter. */
export function largest<Item extends Line>(lines: Item[], count: number) {
  const sorted = lines.toSorted((one, other) => Math.abs(other.points) - Math.abs(one.points));
  const kept = lines.length > count + 1 ? count : lines.length;
  return { shown: sorted.slice(0, kept), rest: sorted.slice(kept) };
}

export const FULL_MARKS = 100;

/** The lines from full marks to a score: the losses negated, then the bonus and the points lost to the cap. */
export function balanceLosses<Loss extends Line>(
  { losses, bonus, capped }: { losses: Loss[]; bonus: number; capped: number },
  score: number,
) {
  const taken = losses.map((loss) => ({ ...loss, points: -loss.points }));
  const shown = { bonus: rounded(bonus), capped: -rounded(capped) };
  return { ...shown, losses: balance(FULL_MARKS, taken, rounded(score) - shown.bonus - shown.capped) };
}
