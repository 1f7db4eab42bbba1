import { Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listTags } from '#contract/calls/tags.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { today } from '#renderer/shared/days.ts';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import type { TrendAddress } from './address.ts';
import { namedRanges, type Range } from './ranges.ts';
import classes from './trends.module.css';

const keyOf = ({ from = '', to = '' }: Range) => `${from}/${to}`;
const optionOf = (range: Range & { label: string }) => ({ value: keyOf(range), label: range.label });

function RangeSelect({ address: { query, change } }: { address: TrendAddress }) {
  const { t } = useTranslation();
  const { quarters, years } = namedRanges(t, today());
  const usual = { label: t('trends.range.usual') };
  const isNamed = [usual, ...quarters, ...years].some((range) => optionOf(range).value === keyOf(query));
  return (
    <Select
      label={t('trends.range.label')}
      placeholder={t('trends.range.other')}
      data={[
        optionOf(usual),
        { group: t('trends.range.years'), items: years.map(optionOf) },
        { group: t('trends.range.quarters'), items: quarters.map(optionOf) },
      ]}
      value={isNamed ? keyOf(query) : null}
      allowDeselect={false}
      maxDropdownHeight={360}
      comboboxProps={{ keepMounted: false }}
      onChange={(key) => {
        const [from, to] = key?.split('/') ?? [];
        change({ from, to, step: null });
      }}
    />
  );
}

function SplitSelect({ address: { query, change } }: { address: TrendAddress }) {
  const { t } = useTranslation();
  const { data, error } = useCall(listTags);
  // An address may name a tag that no hotel has any more.
  const names = new Set([...(data?.tags ?? []).map(({ name }) => name), ...(query.by ? [query.by] : [])]);
  if (names.size === 0 && !error) return null;
  return (
    <Select
      label={t('trends.split.label')}
      placeholder={t('trends.split.none')}
      data={[...names]}
      value={query.by ?? null}
      error={error && wordError(error)}
      clearable
      clearButtonProps={{ 'aria-label': t('trends.split.clear') }}
      comboboxProps={{ keepMounted: false }}
      onChange={(by) => change({ by, focus: null })}
    />
  );
}

/** `shown` is the range that the server made of the address, once it has answered. */
export function Controls({ address, shown }: { address: TrendAddress; shown?: Range }) {
  const { t } = useTranslation();
  const { query, change } = address;
  const { from = shown?.from, to = shown?.to } = query;
  return (
    <div className={classes.controls}>
      <RangeSelect address={address} />
      <DayInput
        label={t('trends.range.from')}
        value={from ?? null}
        onChange={(day) => change({ from: day })}
      />
      <DayInput
        label={t('trends.range.to')}
        value={to ?? null}
        onChange={(day) => change({ to: day, from: day && from && from <= day ? from : null })}
      />
      <TagSelect
        label={t('trends.hotels')}
        w="auto"
        value={query.tag ?? null}
        onChange={(tag) => change({ tag })}
      />
      <SplitSelect address={address} />
    </div>
  );
}
