import { Select, type SelectProps, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { FileColumn } from '#contract/calls/own-imports.ts';
import { columnOf } from './mapping.ts';

/** No heading is empty. */
const NONE = '';
const EXAMPLES = 4;

const examplesOf = (column: FileColumn | undefined) =>
  column?.values
    .flatMap(({ value }) => value || [])
    .slice(0, EXAMPLES)
    .join(' · ');

interface Props extends Pick<SelectProps, 'label' | 'description'> {
  columns: FileColumn[];
  /** What it means to choose no column, where that is allowed. */
  none?: string;
  value: string | undefined;
  onChange: (heading: string | undefined) => void;
}

/** Each column is offered with a few of its values, which say more than a tool's heading. */
export function ColumnSelect({ columns, none, value, onChange, ...select }: Props) {
  const { t } = useTranslation();
  const headings = columns.map(({ heading }) => heading);
  return (
    <Select
      data={none ? [{ value: NONE, label: none }, ...headings] : headings}
      placeholder={t('ownImport.chooseColumn')}
      maxDropdownHeight={320}
      renderOption={({ option }) => (
        <div style={{ minWidth: 0, contain: 'inline-size', flex: 1 }}>
          {option.label}
          <Text size="xs" opacity={0.75} truncate>
            {examplesOf(columnOf(columns, option.value))}
          </Text>
        </div>
      )}
      value={columnOf(columns, value)?.heading ?? value ?? (none ? NONE : null)}
      onChange={(heading) => onChange(heading || undefined)}
      {...select}
    />
  );
}
