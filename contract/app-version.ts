import isLower from 'semver/functions/lt.js';
import validVersion from 'semver/functions/valid.js';
import type { AnswerOf } from './call.ts';
import type { getMeta } from './calls/meta.ts';

export type MinimumApp = NonNullable<AnswerOf<typeof getMeta>['minimum_app']>;

/** The code with which a server refuses a desktop app below its minimum. */
export const TOO_OLD = 'app_too_old';

/** A minimum that is no version holds nothing back. */
export const isBelowMinimum = (version: string, minimum: MinimumApp) =>
  validVersion(minimum.version) !== null && isLower(version, minimum.version);
