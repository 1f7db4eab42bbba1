import { manualGroupCriterion, type ManualGroup } from '#contract/calls/manual-entries.ts';
import type { ModelCategory } from '#server/scoring/types.ts';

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

export const toManualGroup = (
  row: { id: number; description: string },
  category: ModelCategory,
): ManualGroup => ({
  pid: row.id,
  name: category.name ?? category.id,
  description: row.description,
  deduct_score: category.criteria.some(({ weight }) => weight < 0),
  awareness_score: category.awareness,
  compliance_score: category.compliance,
  experience_score: category.experience,
});
