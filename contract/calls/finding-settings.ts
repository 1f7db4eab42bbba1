import { z } from 'zod';
import { defineCall } from '../call.ts';
import type { Severity } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';

/** The days until a finding is due. With null it never is. */
export type DueDays = Record<Severity, number | null>;

export const DEFAULT_DUE_DAYS: DueDays = { urgent: 1, high: 7, medium: 30, low: null };
export const MOST_DUE_DAYS = 3650;

const days = z.int().min(0).max(MOST_DUE_DAYS).nullable();

const findingSettings = z.object({ urgent_days: days, high_days: days, medium_days: days, low_days: days });
export type FindingSettings = z.output<typeof findingSettings>;

export const getFindingSettings = defineCall({
  method: 'GET',
  path: '/findings/settings',
  summary: 'The days until a finding of each severity is due; null for never',
  permission: 'scores.read',
  scope: 'shared',
  answer: findingSettings,
});

export const updateFindingSettings = defineCall({
  method: 'PATCH',
  path: '/findings/settings',
  summary: 'Changes those days, and with them the due date of every open finding',
  permission: 'settings.edit',
  scope: 'group',
  body: withExpected(findingSettings.partial()),
  answer: findingSettings,
});
