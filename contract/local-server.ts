import { z } from 'zod';
import { email, language, requiredText } from './fields.ts';
import type { Problem } from './problem.ts';

/** How far a starting server is. `startSteps.<step>` names the step. */
export interface StartProgress {
  step: 'database' | 'demo-hotels' | 'demo-sync' | 'demo-history';
  /** Overall progress, from 0 to 1. */
  fraction: number;
}

export const firstAdmin = z.object({
  email,
  firstname: requiredText(100),
  lastname: requiredText(100),
  language: language.optional(),
});
export type FirstAdmin = z.output<typeof firstAdmin>;

/** What the desktop app tells the server in its utility process. None of this ever travels over HTTP. */
export type ToLocalServer =
  | { type: 'start'; dataFolder: string; demo: boolean; secretKey: string | null }
  | { type: 'create-first-admin'; admin: FirstAdmin }
  | { type: 'back-up'; file: string }
  /** These two need no running server. */
  | { type: 'check-backup'; file: string; secretKey: string | null }
  | { type: 'restore'; file: string; dataFolder: string; secretKey: string }
  | { type: 'stop' };

export type FromLocalServer =
  | { type: 'progress'; progress: StartProgress }
  | { type: 'started'; url: string; needsFirstAdmin: boolean }
  | { type: 'first-admin-created'; token: string }
  | { type: 'sign-in-code'; code: string }
  | { type: 'backed-up' }
  | { type: 'backup-checked'; madeAt: string }
  | { type: 'restored' }
  /** Answers any message but `stop`. */
  | { type: 'failed'; problem: Problem };
