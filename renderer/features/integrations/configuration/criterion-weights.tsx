import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { Fragment, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { VendorCalls } from '#contract/calls/vendor.ts';
import { catalogue, type Category, criteriaOf } from '#contract/catalogue/index.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import classes from '../frame/columns.module.css';
import { useSave } from '../frame/use-save.ts';
import { EditPreview } from '../scores/edit-preview.tsx';
import { Counter, ReadOnlyCounter } from './counter.tsx';

type Weights = Record<string, number>;

interface Props {
  calls: VendorCalls;
  saved: Weights;
}

interface GroupProps extends Props {
  /** The categories that one save covers. */
  categories: Category[];
}

function CounterGroup({ calls, saved, categories }: GroupProps) {
  const { t } = useTranslation();
  const { source } = calls;
  const can = useCan();
  const mayEdit = can(calls.saveWeights);
  const Weight = mayEdit ? Counter : ReadOnlyCounter;
  const [edits, setEdits] = useState<Weights>({});
  const scores = Object.fromEntries(criteriaOf(source).map(({ id }) => [id, edits[id] ?? saved[id] ?? 0]));
  const isEdited = Object.entries(edits).some(([id, weight]) => weight !== saved[id]);

  const only = categories.length === 1 ? categories[0] : undefined;
  const title = only ? t(`categories.${source}.${only.id}`) : t('counters.incidentTypes');
  const save = useSave(() => send(calls.saveWeights, { params: { group: only?.slug }, body: scores }), {
    success: only ? t('counters.saved', { group: title }) : t('configuration.updated'),
    failure: only ? t('counters.saveFailed', { group: title }) : t('configuration.updateFailed'),
    onSuccess: () => setEdits({}),
  });

  return (
    <div className={classes.columns}>
      <Section title={title} className={classes.main} maw={680}>
        {categories.map((category) => (
          <Fragment key={category.id}>
            {!only && (
              <Title order={3} mt="sm" mb={6}>
                {t(`categories.${source}.${category.id}`)}
              </Title>
            )}
            {category.criteria.map(({ id, isGood = false }) => (
              <Weight
                key={id}
                label={t(`criteria.${source}.${id}`)}
                isGood={isGood}
                value={scores[id] ?? 0}
                onChange={(weight) => setEdits((earlier) => ({ ...earlier, [id]: weight }))}
              />
            ))}
          </Fragment>
        ))}
        {mayEdit && (
          <Group justify="flex-end" gap="xs" mt="xs">
            {isEdited && (
              <Button variant="default" onClick={() => setEdits({})}>
                {t('counters.discard')}
              </Button>
            )}
            <BusyButton loading={save.isPending} onClick={() => save.mutate()}>
              {t('common.save')}
            </BusyButton>
          </Group>
        )}
      </Section>
      <div className={classes.aside} style={{ position: 'sticky', top: 0 }}>
        {isEdited && <EditPreview edit={{ source, scores }} />}
      </div>
    </div>
  );
}

/** A vendor's counters: saved a category at a time where the catalogue gives categories a slug, else all at once. */
export function CriterionWeights(props: Props) {
  const { t } = useTranslation();
  const { categories } = catalogue[props.calls.source];
  const groups = categories.some(({ slug }) => slug) ? categories.map((one) => [one]) : [categories];
  return (
    <Stack>
      <Text size="sm" c="dimmed" maw={680}>
        {t('counters.explanation')}
      </Text>
      {groups.map((group) => (
        <CounterGroup key={group[0]?.id} categories={group} {...props} />
      ))}
    </Stack>
  );
}
