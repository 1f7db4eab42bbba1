import { type ComboboxItem, Select, type SelectProps } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Target } from './mapping.ts';

const SKIP = 'skip';

interface Props extends Pick<SelectProps, 'aria-label' | 'placeholder' | 'filter' | 'clearable'> {
  /** With pids as their values. */
  options: ComboboxItem[];
  value: Target;
  onChange: (target: Target) => void;
}

/** The check or the hotel that some rows go to, or none. */
export function TargetSelect({ options, value, onChange, ...select }: Props) {
  const { t } = useTranslation();
  const skip = { value: SKIP, label: t('ownImport.skip') };
  return (
    <Select
      size="xs"
      data={[skip, ...options]}
      searchable
      selectFirstOptionOnChange
      nothingFoundMessage={t('ownImport.noMatch')}
      clearButtonProps={{ 'aria-label': t('ownImport.forget'), 'aria-hidden': false, tabIndex: 0 }}
      // So that typing replaces the answer.
      onFocus={(event) => event.currentTarget.select()}
      value={value === undefined ? null : String(value ?? SKIP)}
      onChange={(chosen) => onChange(chosen === null ? undefined : chosen === SKIP ? null : Number(chosen))}
      {...select}
    />
  );
}
