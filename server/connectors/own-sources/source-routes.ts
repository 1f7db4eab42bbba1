import {
  createOwnSource,
  deleteOwnSource,
  getOwnSource,
  listOwnSources,
  previewOwnSource,
  updateOwnSource,
  type OwnSource,
} from '#contract/calls/own-sources.ts';
import { listOwnWeights, listSourceNames } from '#contract/calls/source-names.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { readSourceNames } from '#server/engine/own-sources/names.ts';
import type { Needs } from '#server/engine/services.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import { addOwnSource, editOwnSource, removeOwnSource } from './changes.ts';
import { proposalFor } from './proposal.ts';
import { readOwnSource, readOwnSources } from './queries.ts';

/** Checks go by name, so that the audit log can tell which one changed. */
const audited = ({ name, api_scoring_weight, stale_after_days, template, checks, mapping }: OwnSource) => ({
  name,
  api_scoring_weight,
  stale_after_days,
  template,
  has_mapping: mapping !== null,
  checks: Object.fromEntries(
    checks.map((check) => [check.name, { ...check, pid: undefined, name: undefined }]),
  ),
});

export const sourceRoutes = ({ scores }: Needs<'scores'>): Route[] => [
  route(listSourceNames, async ({ db }) => ({ sources: await readSourceNames(db) })),
  route(listOwnSources, async ({ db }) => ({ sources: await readOwnSources(db) })),
  route(listOwnWeights, async ({ db }) => ({
    sources: (await readOwnSources(db)).map(({ id, api_scoring_weight, checks }) => ({
      id,
      api_scoring_weight,
      categories: checks.map((check) => ({ ...check, category: check.id })),
    })),
  })),
  route(getOwnSource, async ({ db, params }) => ({ source: await readOwnSource(db, params.pid) })),

  route(createOwnSource, ({ body: { reason, ...fields }, caller, audit }) =>
    scores.change(async (change) => {
      const source = await addOwnSource(change, fields, { caller, reason });
      const after = { ...audited(source), reason: reason || undefined };
      await audit.record(change.trx, { action: 'own-source-created', after });
      return { source };
    }),
  ),
  route(updateOwnSource, ({ params, body: { reason, ...edit }, caller, audit }) =>
    scores.change(async (change) => {
      const before = await readOwnSource(change.trx, params.pid);
      const source = await editOwnSource(change, before, edit, { caller, reason });
      const after = { ...audited(source), reason: reason || undefined };
      await audit.record(change.trx, { action: 'own-source-changed', before: audited(before), after });
      return { source };
    }),
  ),
  route(previewOwnSource, async ({ db, params, body }) =>
    scores.preview(proposalFor((await currentModel(db)).model, await readOwnSource(db, params.pid), body)),
  ),
  route(deleteOwnSource, ({ params, query: { reason }, caller, audit }) =>
    scores.change(async (change) => {
      const before = await readOwnSource(change.trx, params.pid);
      await removeOwnSource(change, before, { caller, reason });
      const after = reason ? { reason } : undefined;
      await audit.record(change.trx, { action: 'own-source-deleted', before: audited(before), after });
    }),
  ),
];
