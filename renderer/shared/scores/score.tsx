import { Text, type TextProps } from '@mantine/core';
import { formatPercent } from '../format.ts';

/** An integer percentage, or a dash where nothing is measured. */
export function Score({ value, ...text }: TextProps & { value: number | null | undefined }) {
  return (
    <Text span inherit fw={600} className="figures" {...text}>
      {formatPercent(value)}
    </Text>
  );
}
