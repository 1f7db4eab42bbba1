import { Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { FINDING_STATUSES } from '#contract/calls/findings.ts';
import { sourceId } from '#contract/catalogue/index.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { today } from '#renderer/shared/days.ts';
import { Choice } from './choice.tsx';
import { useSourceOptions } from './use-source-options.ts';
import type { ViewChange, ViewProps } from './view.ts';

const AGES: Pick<ViewChange, 'min_age' | 'max_age'>[] = [
  ...[1, 7, 30].map((max_age) => ({ max_age })),
  ...[7, 30, 90].map((min_age) => ({ min_age })),
];

function AgeFilter({ view, change }: ViewProps) {
  const { t } = useTranslation();
  const chosen = AGES.findIndex((age) => age.min_age === view.min_age && age.max_age === view.max_age);
  return (
    <Choice
      name="age"
      label={t('findings.fields.age')}
      data={AGES.map(({ min_age, max_age }, index) => ({
        value: String(index),
        label: min_age
          ? t('findings.filters.minAge', { count: min_age })
          : t('findings.filters.maxAge', { count: max_age }),
      }))}
      value={chosen < 0 ? undefined : String(chosen)}
      onChange={(index) => change({ min_age: undefined, max_age: undefined, ...AGES[Number(index)] })}
    />
  );
}

/** A choice removes any other that contradicts it: a closed finding is neither overdue nor open on a day. */
export function FurtherFilters({ view, change }: ViewProps) {
  const { t } = useTranslation();
  const { sources, marked } = useSourceOptions(view);

  function chooseStatus(value: string | null) {
    const status = FINDING_STATUSES.find((known) => known === value && known !== 'open');
    change({ status, as_of: undefined, ...(status === 'closed' && { overdue: undefined }) });
  }
  function chooseOverdue(value: string | undefined) {
    const overdue = value === undefined ? undefined : value === 'true';
    change({ overdue, ...(overdue && view.status === 'closed' && { status: undefined }) });
  }

  return (
    <>
      <Select
        label={t('findings.fields.status')}
        data={FINDING_STATUSES.map((value) => ({ value, label: t(`findings.statuses.${value}`) }))}
        value={view.status ?? 'open'}
        onChange={chooseStatus}
      />
      <DayInput
        label={t('findings.fields.day')}
        clearable
        maxDate={today()}
        value={view.as_of ?? null}
        onChange={(day) => change({ as_of: day ?? undefined, status: undefined })}
      />
      <Choice
        name="source"
        label={t('findings.fields.source')}
        data={sources.map(([value]) => ({ value, label: marked(t(`sources.${value}`), value) }))}
        value={view.source}
        onChange={(value) => {
          const source = sourceId.safeParse(value).data;
          change({ source, criterion: undefined, category: undefined });
        }}
      />
      <AgeFilter view={view} change={change} />
      <Choice
        name="overdue"
        label={t('findings.fields.due')}
        data={[
          { value: 'true', label: t('findings.fields.overdue') },
          { value: 'false', label: t('findings.filters.notOverdue') },
        ]}
        value={view.overdue?.toString()}
        onChange={chooseOverdue}
      />
    </>
  );
}
