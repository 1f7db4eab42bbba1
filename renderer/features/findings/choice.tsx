import { Select, type SelectProps } from '@mantine/core';
import { useTranslation } from 'react-i18next';

interface ChoiceProps extends Pick<SelectProps, 'data' | 'searchable' | 'filter' | 'error' | 'label'> {
  name: 'hotel' | 'criterion' | 'severity' | 'source' | 'age' | 'overdue';
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** One filter as a select. Cleared, it matches anything. */
export function Choice({ name, value, onChange, ...select }: ChoiceProps) {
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
