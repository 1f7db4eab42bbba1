import { Text, type TextProps } from '@mantine/core';
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { DASH, formatChange } from '../format.ts';

interface Props extends TextProps {
  value: number | null | undefined;
  /** Points, unless given. */
  unit?: '%';
}

/** A change with two decimals: red with a down arrow below zero, otherwise green with an up arrow. */
export function Change({ value, unit, ...text }: Props) {
  const { t } = useTranslation();
  if (value == null) {
    return (
      <Text span size="sm" c="dimmed" {...text}>
        {DASH}
      </Text>
    );
  }
  // What rounds to 0.00 is no fall.
  const fell = value <= -0.005;
  const Arrow = fell ? IconArrowDown : IconArrowUp;
  return (
    <Text
      span
      size="sm"
      fw={600}
      c={fell ? 'red' : 'green'}
      className="figures"
      style={{ display: 'inline-flex', alignItems: 'center', gap: 2, whiteSpace: 'nowrap' }}
      {...text}
    >
      <Arrow size="1.1em" stroke={2.25} title={fell ? t('marks.down') : t('marks.up')} />
      {unit ? t('record.percent', { value: formatChange(value) }) : formatChange(value)}
    </Text>
  );
}
