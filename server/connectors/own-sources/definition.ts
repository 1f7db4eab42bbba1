// A source's definition is stored in two places: its weights in the scoring model, and the rest in its own rows.
import {
  NEW_CHECK,
  type CheckEdit,
  type CheckFields,
  type OwnCheck,
  type OwnSource,
  type SourceEdit,
} from '#contract/calls/own-sources.ts';
import { valueKey } from '#contract/wildcards.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { ScoringModel } from '#server/scoring/types.ts';

/** One that is new has no `pid` yet. */
export type DraftCheck = CheckFields & Partial<Pick<OwnCheck, 'pid' | 'id'>>;

function checkAfter(present: OwnCheck[], { pid, expected, ...fields }: CheckEdit): DraftCheck {
  if (pid === undefined) {
    const { name, kind } = fields;
    if (!name || !kind) throw new Refusal(400, 'check_incomplete');
    return { ...NEW_CHECK, ...fields, name, kind };
  }
  const check = present.find((each) => each.pid === pid);
  if (!check) throw new Refusal(404, 'no_such_check');
  if (fields.kind && fields.kind !== check.kind)
    throw new Refusal(400, 'check_kind_fixed', { name: check.name });
  return { ...check, ...refuseConflict({ ...check }, { ...fields, expected }) };
}

function checksAfter(present: OwnCheck[], edits: CheckEdit[]): DraftCheck[] {
  const checks = edits.map((edit) => checkAfter(present, edit));
  const twin = checks.find((check, index) =>
    checks
      .slice(0, index)
      .some(({ name, pid }) => valueKey(name) === valueKey(check.name) || (pid && pid === check.pid)),
  );
  if (twin) throw new Refusal(400, 'check_name_taken', { name: twin.name });
  return checks;
}

const sorted = (pids: number[]) => pids.toSorted((one, other) => one - other).join();

/** The source after an edit. Refuses one that would undo another admin's. */
export function sourceAfter(source: OwnSource, { expected_checks, ...edit }: Omit<SourceEdit, 'reason'>) {
  if (expected_checks && sorted(expected_checks) !== sorted(source.checks.map(({ pid }) => pid)))
    throw new Refusal(409, 'edit_conflict', { field: 'checks' });
  const edited = { ...source, ...refuseConflict({ ...source }, edit) };
  return { ...edited, checks: checksAfter(source.checks, edited.checks) };
}

type Weighed = Pick<OwnSource, 'id' | 'name' | 'api_scoring_weight' | 'checks'>;

export const withSource = (model: ScoringModel, source: Weighed): ScoringModel => ({
  ...model,
  [source.id]: {
    ...model[source.id],
    name: source.name,
    scoringWeight: source.api_scoring_weight,
    categories: source.checks.map(({ id, name, awareness, compliance, experience, weight }) => ({
      id,
      name,
      awareness,
      compliance,
      experience,
      criteria: [{ id, weight }],
    })),
  },
});

export function withoutSource(model: ScoringModel, { id }: Pick<OwnSource, 'id'>): ScoringModel {
  const { [id]: _, ...others } = model;
  return others;
}
