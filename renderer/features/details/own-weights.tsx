import { Card, NativeSelect } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Section } from '#renderer/shared/components/section.tsx';
import { useOwnSources } from '#renderer/shared/sources/own-sources.ts';
import { CategoryWeightsTable } from '#renderer/shared/weights/category-weights-table.tsx';

/** The weights of the group's own sources, one at a time, since there can be many. */
export function OwnWeights() {
  const { t } = useTranslation();
  const sources = useOwnSources();
  const [chosen, choose] = useState<string>();
  const shown = sources.find(({ id }) => id === chosen) ?? sources[0];
  if (!shown) return null;

  const choice = sources.length > 1 && (
    <NativeSelect
      aria-label={t('shares.source')}
      size="xs"
      maw={160}
      data={sources.map(({ id, name }) => ({ value: id, label: name }))}
      value={shown.id}
      onChange={(event) => choose(event.currentTarget.value)}
    />
  );
  return (
    <Section
      title={t('details.weights', { source: shown.name })}
      actions={choice}
      style={{ overflowWrap: 'anywhere' }}
    >
      <Card.Section px={4}>
        <CategoryWeightsTable source={shown.id} maxHeight={320} />
      </Card.Section>
    </Section>
  );
}
