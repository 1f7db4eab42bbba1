import { Group, Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import {
  findQuestCriterion,
  firstQuestCriterion,
  NO_CRITERION,
  questCriteriaIn,
  type CriterionName,
  type QuestCriterion,
} from '#contract/catalogue/quests.ts';
import { useCatalogue } from '#renderer/shared/sources/own-sources.ts';
import { categoryLabel, sourceLabel, valueLabel } from './criterion-labels.ts';

/** A select takes an empty value for no choice at all. */
const BY_HAND = 'none';

function optionsOf(criteria: QuestCriterion[], part: keyof CriterionName, labelOf: typeof valueLabel) {
  const labels = new Map(criteria.map((criterion) => [criterion[part], labelOf(criterion)]));
  return [...labels].map(([value, label]) => ({ value, label }));
}

interface Props {
  chosen: CriterionName;
  onChange: (chosen: CriterionName) => void;
}

/** Each choice resets those after it to their first option. */
export function CriterionFields({ chosen, onChange }: Props) {
  const { t } = useTranslation();
  const inUse = questCriteriaIn(useCatalogue());
  // A quest keeps its check once that is deleted, and the form must still show it.
  const deleted = firstQuestCriterion(inUse, chosen) ? undefined : findQuestCriterion(chosen);
  const criteria = deleted ? [...inUse, deleted] : inUse;
  const ofApi = criteria.filter(({ api }) => api === chosen.api);
  const ofCategory = ofApi.filter(({ category }) => category === chosen.category);
  const choose = (parts: Partial<CriterionName>) => {
    const { api, category, value } = firstQuestCriterion(criteria, parts) ?? NO_CRITERION;
    onChange({ api, category, value });
  };

  return (
    <Group gap="sm">
      <Select
        label={t('quests.fields.api')}
        flex="1 1 8rem"
        data={[
          { value: BY_HAND, label: t('quests.noCriterion') },
          ...optionsOf(criteria, 'api', sourceLabel),
        ]}
        value={chosen.api || BY_HAND}
        onChange={(api) => api && choose({ api })}
      />
      <Select
        label={t('quests.fields.category')}
        flex="3 1 16rem"
        data={optionsOf(ofApi, 'category', categoryLabel)}
        value={chosen.category || null}
        disabled={ofApi.length === 0}
        onChange={(category) => category && choose({ api: chosen.api, category })}
      />
      <Select
        label={t('quests.fields.value')}
        flex="3 1 16rem"
        data={optionsOf(ofCategory, 'value', valueLabel)}
        value={chosen.value || null}
        disabled={ofCategory.length === 0}
        onChange={(value) => value && choose({ ...chosen, value })}
      />
    </Group>
  );
}
