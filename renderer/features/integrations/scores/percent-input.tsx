import { NumberInput, type NumberInputProps, SimpleGrid } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { AXES, type Axis } from '#contract/catalogue/index.ts';

/** What a number field holds, which is text while it is empty or half typed. */
export type Typed = number | string;

/** The whole number from 0 to 100 that was typed, if it is one. Decimals are dropped. */
export function percentIn(typed: Typed): number | undefined {
  const value = Number.parseInt(String(typed), 10);
  return value >= 0 && value <= 100 ? value : undefined;
}

export function axisValuesIn(typed: Record<Axis, Typed>): Record<Axis, number> | undefined {
  const [awareness, compliance, experience] = AXES.map((axis) => percentIn(typed[axis]));
  if (awareness === undefined || compliance === undefined || experience === undefined) return undefined;
  return { awareness, compliance, experience };
}

export function PercentInput(props: NumberInputProps & { value: Typed }) {
  const { t } = useTranslation();
  const isWrong = props.value !== '' && percentIn(props.value) === undefined;
  return (
    <NumberInput min={0} max={100} clampBehavior="none" error={isWrong && t('scoreEdit.range')} {...props} />
  );
}

interface AxisInputsProps {
  values: Record<Axis, Typed>;
  labelOf: (axis: Axis) => string;
  onChange: (values: Record<Axis, Typed>) => void;
  /** Whether its dialog opens with the focus on the first of them. */
  takesFocus?: boolean;
}

export function AxisInputs({ values, labelOf, onChange, takesFocus }: AxisInputsProps) {
  return (
    <SimpleGrid cols={{ base: 2, xs: 3 }} spacing="sm">
      {AXES.map((axis) => (
        <PercentInput
          key={axis}
          data-autofocus={takesFocus}
          label={labelOf(axis)}
          value={values[axis]}
          onChange={(value) => onChange({ ...values, [axis]: value })}
        />
      ))}
    </SimpleGrid>
  );
}
