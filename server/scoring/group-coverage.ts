import { PROVISIONAL_BELOW } from './coverage.ts';

interface ScoredHotels {
  scored: number;
  /** The sum of their coverages. */
  coverageSum: number;
  areAllProvisional: boolean;
}

/** How far a mean over hotels can be trusted. A hotel with no score is not in the mean, and covers nothing. */
export function groupCoverage({ scored, coverageSum, areAllProvisional }: ScoredHotels, unscored: number) {
  const coverage = coverageSum / (scored + unscored);
  return { coverage, provisional: areAllProvisional || coverage < PROVISIONAL_BELOW };
}
