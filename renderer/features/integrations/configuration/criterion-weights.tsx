import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import type { VendorCalls } from '#contract/calls/vendor.ts';
import { catalogue, type Category, criteriaOf } from '#contract/catalogue/index.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useDraft } from '#renderer/shared/api/use-draft.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { BusyButton } from '#renderer/shared/components/busy-button.tsx';
import { ConflictAlert } from '#renderer/shared/components/conflict-alert.tsx';
import { Section } from '#renderer/shared/components/section.tsx';
import { formatDecimal } from '#renderer/shared/format.ts';
import { useWeightReason, WeightReasonInput } from '#renderer/shared/weights/weight-reason.tsx';
import classes from '../frame/columns.module.css';
import { useSave } from '../frame/use-save.ts';
import { EditPreview } from '../scores/edit-preview.tsx';
import { Counter, ReadOnlyCounter } from './counter.tsx';
import { readConfiguration } from './read-configuration.ts';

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
  const byCriterion = <Value,>(valueOf: (id: string) => Value) =>
    Object.fromEntries(criteriaOf(source).map(({ id }) => [id, valueOf(id)]));
  const weightsIn = (stored: Weights) => byCriterion((id) => stored[id] ?? 0);
  const draft = useDraft(weightsIn(saved));
  const { values: scores, isEdited } = draft;

  const editOf = useEdit<Weights>(
    byCriterion((id) => t(`criteria.${source}.${id}`)),
    (weights) => byCriterion((id) => formatDecimal(weights[id])),
  );
  const reason = useWeightReason();
  const reset = () => {
    draft.reset();
    reason.setText('');
  };
  async function store(group?: string) {
    const current = weightsIn((await readConfiguration(calls)).scores);
    await send(calls.saveWeights, {
      params: { group },
      body: Object.assign(editOf({ loaded: draft.loaded, edited: scores, current }), reason.sent),
    });
  }

  const only = categories.length === 1 ? categories[0] : undefined;
  const title = only ? t(`categories.${source}.${only.id}`) : t('counters.incidentTypes');
  const save = useSave(() => store(only?.slug), {
    success: only ? t('counters.saved', { group: title }) : t('configuration.updated'),
    failure: only ? t('counters.saveFailed', { group: title }) : t('configuration.updateFailed'),
    onSuccess: reset,
  });
  const discard = () => {
    reset();
    save.reset();
  };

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
                onChange={(weight) => draft.set(id, weight)}
              />
            ))}
          </Fragment>
        ))}
        {isEdited && <WeightReasonInput reason={reason} mt="sm" />}
        <ConflictAlert error={save.error} mt="xs" />
        {mayEdit && (
          <Group justify="flex-end" gap="xs" mt="xs">
            {isEdited && (
              <Button variant="default" onClick={discard}>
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
