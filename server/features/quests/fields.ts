import { LARGEST_QUEST_SCORE, type QuestFields } from '#contract/calls/quests.ts';
import {
  firstQuestCriterion,
  NO_CRITERION,
  questCriteriaIn,
  type CriterionName,
} from '#contract/catalogue/quests.ts';
import { catalogueWith, inUse } from '#contract/catalogue/with-own.ts';
import { readSourceNames } from '#server/engine/own-sources/names.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

interface QuestValues extends CriterionName {
  title: string;
  description: string;
  score: number;
}

const BLANK: QuestValues = { title: '', description: '', score: 0, ...NO_CRITERION };

/** As in the editor, a changed api starts from its first category, and a changed category from its first value. */
async function criterionAfter(
  db: Database,
  before: CriterionName,
  fields: QuestFields,
): Promise<CriterionName> {
  const api = fields.api ?? before.api;
  const category = fields.category ?? (api === before.api ? before.category : '');
  const value = fields.value ?? (api === before.api && category === before.category ? before.value : '');
  if (!api && !category && !value) return NO_CRITERION;
  // A quest whose check was deleted can still be edited.
  if (api === before.api && category === before.category && value === before.value)
    return { api, category, value };

  const offered = questCriteriaIn(catalogueWith(inUse(await readSourceNames(db))));
  const known = firstQuestCriterion(offered, { api, category, value });
  if (!known) throw new Refusal(400, 'unknown_quest_criterion', { api, category, value });
  return { api, category: known.category, value: known.value };
}

/** What a quest holds once `fields` are applied to it, or to a blank one. */
export async function valuesAfter(db: Database, fields: QuestFields, before = BLANK): Promise<QuestValues> {
  const { title = before.title, description = before.description, score = before.score } = fields;
  if (!title) throw new Refusal(400, 'quest_title_required');
  if (!description) throw new Refusal(400, 'quest_description_required');
  if (score <= 0 || score > LARGEST_QUEST_SCORE) {
    throw new Refusal(400, 'quest_score_out_of_range', { largest: LARGEST_QUEST_SCORE });
  }
  return { title, description, score, ...(await criterionAfter(db, before, fields)) };
}
