import { catalogue, entriesIn, type Catalogue, type Criterion, type Source, type SourceId } from './index.ts';
import { checkCriterion, isOwn } from './own-sources.ts';

/** How the v1 protocol names a quest's criterion. All three are empty for a quest that has none. */
export interface CriterionName {
  api: string;
  category: string;
  value: string;
}

export interface QuestCriterion extends CriterionName {
  source: SourceId;
  criterion: Criterion;
}

export const NO_CRITERION: CriterionName = { api: '', category: '', value: '' };

/** How many days in a row complete a quest about events or traffic. */
export const STREAK_DAYS = 14;
/** How long a done quest pays its bonus. */
export const PAID_DAYS = 30;
/** The most points that a hotel's quests pay together. */
export const LARGEST_BONUS = 10;

/** What a quest with this score pays at a hotel whose other quests already pay `others`. */
export const bonusFor = (score: number, others = 0) => Math.max(0, Math.min(score, LARGEST_BONUS - others));

function questCriteriaOf(
  source: SourceId,
  { questApi: api, hasFlatQuests, categories }: Source,
): QuestCriterion[] {
  if (!api) return [];
  return categories.flatMap(({ id, criteria }) =>
    criteria.flatMap((criterion) => {
      const value = criterion.questValue;
      return value ? { api, category: hasFlatQuests ? value : id, value, source, criterion } : [];
    }),
  );
}

/** Everything that a quest can be about. */
export const questCriteriaIn = (sources: Catalogue) =>
  entriesIn(sources).flatMap(([source, entry]) => questCriteriaOf(source, entry));

const BUILT_IN_CRITERIA = questCriteriaIn(catalogue);

/** The first criterion that fits. A category or value that is left out stands for its first option. */
export const firstQuestCriterion = (
  among: QuestCriterion[],
  { api, category, value }: Partial<CriterionName>,
) =>
  among.find(
    (known) =>
      known.api === api && (!category || known.category === category) && (!value || known.value === value),
  );

/** What a stored quest is about, even if that check has since been deleted. */
export function findQuestCriterion(name: Partial<CriterionName>): QuestCriterion | undefined {
  const { api = '', value = '' } = name;
  if (!isOwn(api)) return firstQuestCriterion(BUILT_IN_CRITERIA, name);
  const criterion = checkCriterion(value);
  return criterion && { api, category: value, value, source: api, criterion };
}

export const progressUnitOf = ({ criterion }: QuestCriterion) => criterion.unit.progress;
