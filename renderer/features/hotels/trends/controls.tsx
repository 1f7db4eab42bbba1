import { Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listTags } from '#contract/calls/tags.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { PeriodSelect } from '#renderer/shared/components/period-select.tsx';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import type { Days } from '#renderer/shared/periods.ts';
import type { TrendAddress } from './address.ts';
import classes from './trends.module.css';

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
export function Controls({ address, shown }: { address: TrendAddress; shown?: Days }) {
  const { t } = useTranslation();
  const { query, change } = address;
  const { from = shown?.from, to = shown?.to } = query;
  return (
    <div className={classes.controls}>
      <PeriodSelect
        label={t('trends.range.label')}
        placeholder={t('trends.range.other')}
        units={['years', 'quarters']}
        value={query}
        other={{
          label: t('trends.range.usual'),
          isChosen: !query.from && !query.to,
          onChoose: () => change({ from: null, to: null, step: null }),
        }}
        onChange={({ days }) => change({ ...days, step: null })}
      />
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
