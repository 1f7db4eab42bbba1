import { Group, Radio } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { DATE_ORDERS, type DateOrder } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';

interface Props {
  /** The refusal that asks for the choice, until it is made. */
  ambiguity: Problem | null;
  value: DateOrder | undefined;
  onChange: (order: DateOrder | undefined) => void;
}

export function DateOrderChoice({ ambiguity, value, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <Radio.Group
      label={t('imports.dateOrder')}
      description={ambiguity && t('imports.ambiguous', { replace: ambiguity.values })}
      value={value ?? null}
      onChange={(chosen) => onChange(DATE_ORDERS.find((order) => order === chosen))}
    >
      <Group mt={6}>
        {DATE_ORDERS.map((order) => (
          <Radio key={order} value={order} label={t(`imports.dateOrders.${order}`)} />
        ))}
      </Group>
    </Radio.Group>
  );
}
