import { catalogue, SOURCE_IDS, type Criterion, type SourceId } from './index.ts';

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

/** Each incident type is a quest category of its own, with itself as the only value. */
export const hasFlatCategories = (source: SourceId) => source === 'threatSpikeLabs';

function questCriteriaOf(source: SourceId): QuestCriterion[] {
  const { questApi: api, categories } = catalogue[source];
  if (!api) return [];
  return categories.flatMap(({ id, criteria }) =>
    criteria.flatMap((criterion) => {
      const value = criterion.questValue;
      return value ? { api, category: hasFlatCategories(source) ? value : id, value, source, criterion } : [];
    }),
  );
}

/** Everything that a quest can be about. */
export const QUEST_CRITERIA = SOURCE_IDS.flatMap(questCriteriaOf);

/** The first criterion that fits. A category or value that is left out stands for its first option. */
export const findQuestCriterion = ({ api, category, value }: Partial<CriterionName>) =>
  QUEST_CRITERIA.find(
    (known) =>
      known.api === api && (!category || known.category === category) && (!value || known.value === value),
  );

/** What progress towards a criterion is counted in. */
export const PROGRESS_UNITS = ['disks', 'agents', 'open_threats', 'quiet_days', 'traffic_days'] as const;
export type ProgressUnit = (typeof PROGRESS_UNITS)[number];

export function progressUnitOf({ source, category, criterion }: QuestCriterion): ProgressUnit {
  if (criterion.kind === 'open') return 'open_threats';
  if (criterion.kind !== 'share') return 'quiet_days';
  if (source === 'dnsFilter') return 'traffic_days';
  return category === 'disk-encryption' ? 'disks' : 'agents';
}
