import type { Problem } from './problem.ts';

/** How far a starting server is. `startSteps.<step>` names the step. */
export interface StartProgress {
  step: 'database' | 'demo-hotels' | 'demo-sync' | 'demo-history';
  /** Of the whole start, from 0 to 1. */
  fraction: number;
}

export interface FirstAdmin {
  email: string;
  firstname: string;
  lastname: string;
}

export type StartFailure = Problem;
