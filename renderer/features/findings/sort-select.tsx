import { Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { ViewProps } from './view.ts';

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
