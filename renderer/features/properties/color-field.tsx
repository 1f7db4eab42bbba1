import { TextInput } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { HEX_COLOR_PATTERN } from '#contract/fields.ts';
import classes from './color-field.module.css';

/** The browser's palette takes only six digits. */
function sixDigits(color: string) {
  if (!HEX_COLOR_PATTERN.test(color)) return '#ffffff';
  return color.length === '#rgb'.length ? color.replace(/\w/g, '$&$&') : color;
}

interface Props {
  value: string;
  error: string | undefined;
  onChange: (color: string) => void;
}

export function ColorField({ value, error, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <TextInput
      label={t('properties.fields.color')}
      aria-required
      spellCheck={false}
      value={value}
      error={error}
      onChange={(event) => onChange(event.currentTarget.value)}
      leftSectionPointerEvents="all"
      leftSection={
        <input
          type="color"
          className={classes.palette}
          aria-label={t('properties.palette')}
          title={t('properties.palette')}
          value={sixDigits(value.trim())}
          onChange={(event) => onChange(event.currentTarget.value)}
        />
      }
    />
  );
}
