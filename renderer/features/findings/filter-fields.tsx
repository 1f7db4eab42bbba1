import { Select, type SelectProps } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { FINDING_STATUSES } from '#contract/calls/findings.ts';
import { criteriaOf, isManual, SEVERITIES, SOURCE_IDS } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { today } from '#renderer/shared/days.ts';
import { hotelFilter } from '#renderer/shared/hotels/hotel-options.ts';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { useHotels, useManualEntries } from './use-names.ts';
import type { ViewChange, ViewProps } from './view.ts';

interface ChoiceProps extends Pick<SelectProps, 'data' | 'searchable' | 'filter' | 'error' | 'label'> {
  name: 'hotel' | 'criterion' | 'severity' | 'source' | 'age' | 'overdue';
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

function Choice({ name, value, onChange, ...select }: ChoiceProps) {
  const { t } = useTranslation();
  return (
    <Select
      aria-label={select.label ? undefined : t(`findings.fields.${name}`)}
      placeholder={t(`findings.any.${name}`)}
      value={value ?? null}
      onChange={(chosen) => onChange(chosen ?? undefined)}
      clearable
      clearButtonProps={{
        'aria-label': t('findings.filters.remove', { name: t(`findings.fields.${name}`) }),
      }}
      selectFirstOptionOnChange
      nothingFoundMessage={t('findings.filters.noOption')}
      maxDropdownHeight={360}
      comboboxProps={{ keepMounted: false, width: 260, position: 'bottom-start' }}
      {...select}
    />
  );
}

function HotelFilter({ view, change }: ViewProps) {
  const { data, error } = useHotels();
  const hotels = new Map(data?.properties.map((hotel) => [String(hotel.pid), hotel]));
  return (
    <Choice
      name="hotel"
      searchable
      data={[...hotels].map(([value, { name }]) => ({ value, label: name }))}
      filter={hotelFilter((value) => hotels.get(value)?.code)}
      error={error && wordError(error)}
      value={view.hotel?.toString()}
      onChange={(pid) => change({ hotel: pid ? Number(pid) : undefined })}
    />
  );
}

/** Two sources may use one id, so a choice sets both. */
function CriterionFilter({ view, change }: ViewProps) {
  const { t } = useTranslation();
  const manual = useManualEntries();
  const options = SOURCE_IDS.map((source) => {
    const criteria = isManual(source) ? manual : criteriaOf(source).filter(({ opposite }) => !opposite);
    const items = criteria.map(({ id, ...named }) => ({
      value: `${source}:${id}`,
      label: wordCriterion(t, { ...named, source, criterion: id }),
    }));
    return { group: t(`sources.${source}`), items };
  });

  function choose(value: string | undefined) {
    const [source, criterion] = value?.split(':') ?? [];
    change({ source: SOURCE_IDS.find((known) => known === source), criterion, category: undefined });
  }
  const value = view.criterion && `${view.source}:${view.criterion}`;
  const isListed = options.some(({ items }) => items.some((item) => item.value === value));
  return (
    <Choice
      name="criterion"
      searchable
      data={options}
      value={isListed ? value : undefined}
      onChange={choose}
    />
  );
}

/** The filters that most questions need. */
export function CommonFilters({ view, change }: ViewProps) {
  const { t } = useTranslation();
  return (
    <>
      <TagSelect
        w="auto"
        value={view.tag?.[0] ?? null}
        onChange={(tag) => change({ tag: tag ? [tag] : undefined })}
      />
      <HotelFilter view={view} change={change} />
      <CriterionFilter view={view} change={change} />
      <Choice
        name="severity"
        data={SEVERITIES.map((value) => ({ value, label: t(`severities.${value}`) }))}
        value={view.severity}
        onChange={(value) => change({ severity: SEVERITIES.find((known) => known === value) })}
      />
    </>
  );
}

const PHONE_SORTS = {
  severity: 'severity',
  newest: '-opened_at',
  oldest: 'opened_at',
  due: 'due_on',
  hotel: 'hotel',
} as const;

/** For a phone, whose list has no column titles to sort by. */
export function SortSelect({ view, change }: ViewProps) {
  const { t } = useTranslation();
  return (
    <Select
      label={t('findings.sorts.label')}
      data={Object.entries(PHONE_SORTS).map(([name, value]) => ({
        value,
        label: t(`findings.sorts.${name}`),
      }))}
      value={view.sort ?? PHONE_SORTS.severity}
      onChange={(value) => change({ sort: Object.values(PHONE_SORTS).find((sort) => sort === value) })}
    />
  );
}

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
        data={SOURCE_IDS.map((value) => ({ value, label: t(`sources.${value}`) }))}
        value={view.source}
        onChange={(value) => {
          const source = SOURCE_IDS.find((known) => known === value);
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
