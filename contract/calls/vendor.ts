import { z } from 'zod';
import { defineCall } from '../call.ts';
import { catalogue, type VendorId } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';
import { instant, nothing, text } from '../fields.ts';
import { problem } from '../problem.ts';
import { criterionWeight, weightReason } from './weights.ts';

/** Stands for a stored secret in answers. Saving it back keeps that secret. */
export const SECRET_MASK = '********';

export const setting = text(4000);

const externalWebsiteUrl = setting.refine(
  (url) => url === '' || (/^https:\/\//i.test(url) && URL.canParse(url)),
  'must be an https address',
);

const syncStatus = z.object({
  /** Whether it has the address and credentials that a sync needs. */
  configured: z.boolean(),
  /** From the moment a sync is queued until its scores are written. */
  running: z.boolean(),
  /** While running: `syncSteps.<step>` names the step. */
  progress: z.object({ step: z.string(), done: z.number(), total: z.number().nullable() }).nullable(),
  last_success_at: instant.nullable(),
  /** Why the last sync failed; null after a successful one. */
  last_error: z.string().nullable(),
  last_error_at: instant.nullable(),
  last_problem: problem.nullable(),
  /** The first few things that the last successful sync skipped or could not measure, and how many there were. */
  warnings: z.array(problem),
  warning_count: z.number(),
  /** The hourly sync waits for new credentials, since trying the old ones again could lock the account. */
  paused: z.boolean(),
});
export type SyncStatus = z.output<typeof syncStatus>;
export type SyncProgress = NonNullable<SyncStatus['progress']>;

/** The calls that every vendor has. `fields` are its connection settings, all of them text. */
export function vendorCalls<Fields extends Record<string, z.ZodType<string, string>>>(
  source: VendorId,
  fields: Fields,
) {
  const { slug, categories } = catalogue[source];
  const base = `/api/${slug}`;
  const settings: Record<string, z.ZodType<string, string>> = { ...fields, externalWebsiteUrl };
  const general = z.object(settings);
  const scores = z.record(z.string(), criterionWeight);
  const savesByCategory = categories.some((category) => category.slug);

  return {
    source,
    getConfiguration: defineCall({
      method: 'GET',
      path: `${base}/configuration`,
      summary: "The source's settings and criterion weights, with secrets masked",
      permission: 'settings.read',
      scope: 'shared',
      answer: z.object({
        configuration: z.object({
          configuration: z.object({ ...fields, externalWebsiteUrl, textConfig: z.string(), scores }),
        }),
      }),
    }),
    saveGeneral: defineCall({
      method: 'PATCH',
      path: `${base}/configuration/general`,
      summary: 'Save connection settings. A new address needs its secrets typed again',
      permission: 'settings.edit',
      scope: 'group',
      body: withExpected(general.partial()),
      answer: nothing,
    }),
    saveText: defineCall({
      method: 'PATCH',
      path: `${base}/configuration/text`,
      summary: 'Save the notice shown on the dashboard. An empty text removes it',
      permission: 'settings.edit',
      scope: 'group',
      body: withExpected(z.object({ textConfig: text(2000) })),
      answer: nothing,
    }),
    saveWeights: defineCall({
      method: 'PATCH',
      path: `${base}/configuration/scores${savesByCategory ? '/:group' : ''}`,
      summary:
        "Save criterion weights (only the group's own, where the path names one), and rescore every hotel",
      permission: 'settings.edit',
      scope: 'group',
      params: z.object({ group: z.string().optional() }),
      body: withExpected(z.object({ reason: weightReason }).catchall(criterionWeight.optional())),
      answer: nothing,
    }),
    test: defineCall({
      method: 'POST',
      path: `${base}/test`,
      summary:
        'Make a few real calls, with the saved settings or those given. Failure is 200 with `success: false`',
      permission: 'settings.edit',
      scope: 'group',
      body: general.partial().optional(),
      answer: problem.partial({ code: true }).extend({
        /** After a success: what a sync will be unable to read or measure. */
        warnings: z.array(problem).optional(),
      }),
    }),
    sync: defineCall({
      method: 'POST',
      path: `${base}/sync`,
      summary: 'Queue a sync',
      permission: 'settings.edit',
      scope: 'group',
      answer: nothing,
    }),
    getStatus: defineCall({
      method: 'GET',
      path: `${base}/status`,
      summary: 'Whether a sync is running, and how the last one ended',
      permission: 'data.read',
      scope: 'hotels',
      answer: syncStatus,
    }),
  };
}

export type VendorCalls = ReturnType<typeof vendorCalls<Record<string, z.ZodType<string, string>>>>;
