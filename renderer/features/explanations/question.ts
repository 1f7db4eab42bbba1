import type { ScoreName } from '#contract/calls/explanations.ts';
import type { Property } from '#contract/calls/properties.ts';

export type Hotel = Pick<Property, 'pid' | 'name'>;

/** What the user wants explained. Days are YYYY-MM-DD. */
export interface Question {
  score: ScoreName;
  from: string;
  to: string;
}
