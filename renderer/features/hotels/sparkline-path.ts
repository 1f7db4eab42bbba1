export const WIDTH = 84;
export const HEIGHT = 24;
const MARGIN = 2;
/** The least height, in points. Without it, a steady score's noise would fill the height as a collapse does. */
const LEAST_RANGE = 20;

/** A line through the scores that breaks where a day has none. A day on its own is a dot. */
export function sparklinePath(scores: (number | null)[]): string {
  const known = scores.filter((score) => score !== null);
  const [lowest, highest] = [Math.min(...known), Math.max(...known)];
  const range = Math.max(LEAST_RANGE, highest - lowest);
  const xOf = (index: number) => MARGIN + ((WIDTH - 2 * MARGIN) * index) / (scores.length - 1);
  const yOf = (score: number) =>
    HEIGHT / 2 - ((HEIGHT - 2 * MARGIN) * (score - (lowest + highest) / 2)) / range;

  return scores
    .map((score, index) => {
      if (score === null) return '';
      const point = `${xOf(index).toFixed(1)} ${yOf(score).toFixed(1)}`;
      return scores[index - 1] == null ? `M${point}h0` : `L${point}`;
    })
    .join('');
}
