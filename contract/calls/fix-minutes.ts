import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';

/** A working week. */
export const MOST_FIX_MINUTES = 2400;

const estimate = z.object({
  /** `source:criterion`, which is its field in an edit. */
  id: z.string(),
  source: sourceId,
  criterion: z.string(),
  /** Only a manual group or an own source's check has a name of its own. */
  name: z.string().optional(),
  minutes: z.number(),
  default_minutes: z.number(),
});
export type Estimate = z.output<typeof estimate>;

const estimates = z.object({ estimates: z.array(estimate) });

const edit = withExpected(z.object({}).catchall(z.int().min(1).max(MOST_FIX_MINUTES).nullable()));
export type EstimatesEdit = z.output<typeof edit>;

export const getFixMinutes = defineCall({
  method: 'GET',
  path: '/fixes/minutes',
  summary: 'The minutes that one fix should take, for each criterion that an action fixes',
  permission: 'scores.read',
  scope: 'shared',
  answer: estimates,
});

export const updateFixMinutes = defineCall({
  method: 'PATCH',
  path: '/fixes/minutes',
  summary: "Changes those minutes, each under its estimate's `id`; null brings back the default",
  permission: 'settings.edit',
  scope: 'group',
  body: edit,
  answer: estimates,
});
