import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';
import { weightReason } from './weights.ts';

const named = z.object({
  /** The sources that every hotel should have. With none, those that most hotels have are expected. */
  sources: z.array(sourceId).max(100),
});

const expectedSources = named.extend({
  /** What coverage is measured against today: the named sources, or else those of most hotels. */
  in_force: z.array(sourceId),
});
export type ExpectedSources = z.output<typeof expectedSources>;

export const getExpectedSources = defineCall({
  method: 'GET',
  path: '/api/expected-sources',
  summary: 'The sources that every hotel is expected to have',
  permission: 'scores.read',
  scope: 'shared',
  answer: expectedSources,
});

export const nameExpectedSources = defineCall({
  method: 'PUT',
  path: '/api/expected-sources',
  summary: "Name the sources that every hotel is expected to have, and recompute today's coverage",
  permission: 'settings.edit',
  scope: 'group',
  body: withExpected(named.extend({ reason: weightReason })),
  answer: expectedSources,
});
