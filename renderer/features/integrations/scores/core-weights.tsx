import { Button, Card } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type CategoryWeights, coreCalls } from '#contract/calls/weights.ts';
import type { BuiltInSource } from '#contract/catalogue/index.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { CategoryWeightsTable } from '#renderer/shared/weights/category-weights-table.tsx';
import { useSourceWeights } from '#renderer/shared/weights/source-weights.ts';
import { CategoryForm } from './category-form.tsx';
import { ScoringWeightForm } from './scoring-weight-form.tsx';

/** The source's scoring weight and category values as a card, with the forms that edit them. */
export function CoreWeights({ source }: { source: BuiltInSource }) {
  const { t } = useTranslation();
  const can = useCan();
  const mayEdit = can(coreCalls(source).update);
  const scoringWeight = useSourceWeights(source).data?.scoringWeight;
  const [edited, setEdited] = useState<CategoryWeights>();
  const [isWeighing, setWeighing] = useState(false);

  const changeWeight = mayEdit && scoringWeight !== undefined && (
    <Button variant="default" size="xs" onClick={() => setWeighing(true)}>
      {t('shares.change')}
    </Button>
  );

  return (
    <Card padding={0} pt="sm">
      <CategoryWeightsTable source={source} onEdit={mayEdit ? setEdited : undefined} action={changeWeight} />
      {edited && <CategoryForm source={source} saved={edited} onClose={() => setEdited(undefined)} />}
      {isWeighing && scoringWeight !== undefined && (
        <ScoringWeightForm source={source} saved={scoringWeight} onClose={() => setWeighing(false)} />
      )}
    </Card>
  );
}
