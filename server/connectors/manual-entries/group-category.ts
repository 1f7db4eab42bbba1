import { manualGroupCriterion, type ManualGroup } from '#contract/calls/manual-entries.ts';
import type { ModelCategory } from '#server/scoring/types.ts';
import type { GroupTerms } from './tables.ts';

/** A manual group as the engine sees it: a category whose one criterion is the toggle. */
export function toCategory(group: ManualGroup): ModelCategory {
  const id = manualGroupCriterion(group.pid);
  return {
    id,
    name: group.name,
    awareness: group.awareness_score,
    compliance: group.compliance_score,
    experience: group.experience_score,
    criteria: [{ id, weight: group.deduct_score ? -1 : 1 }],
  };
}

export const termsOf = (group: ManualGroup): GroupTerms => ({
  validity_days: group.validity_days ?? null,
  asks_evidence: group.asks_evidence ?? false,
  template: group.template ?? null,
});

/** Only those that are set, so that a plain group is answered with the protocol's fields alone. */
const setTerms = ({ validity_days, asks_evidence, template }: GroupTerms) => ({
  ...(validity_days && { validity_days }),
  ...(asks_evidence && { asks_evidence }),
  ...(template && { template }),
});

export const toManualGroup = (
  row: GroupTerms & { id: number; description: string },
  category: ModelCategory,
): ManualGroup => ({
  pid: row.id,
  name: category.name ?? category.id,
  description: row.description,
  deduct_score: category.criteria.some(({ weight }) => weight < 0),
  awareness_score: category.awareness,
  compliance_score: category.compliance,
  experience_score: category.experience,
  ...setTerms(row),
});
