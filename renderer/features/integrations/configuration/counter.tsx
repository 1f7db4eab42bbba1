import { Group, NumberInput, Text } from '@mantine/core';
import { IconAlertTriangle, IconMinus, IconPlus } from '@tabler/icons-react';
import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { formatDecimal, formatPercent } from '#renderer/shared/format.ts';
import classes from './counter.module.css';

const STEP = 0.1;

/** From -1 to 1 with two decimals, and never -0. */
const bounded = (weight: number) => Math.round(Math.max(-1, Math.min(1, weight)) * 100) / 100 || 0;

interface Props {
  label: string;
  /** Whether more of the criterion is good. */
  isGood: boolean;
  value: number;
  onChange: (value: number) => void;
}

function Effect({ id, value, isGood }: Pick<Props, 'value' | 'isGood'> & { id?: string }) {
  const { t } = useTranslation();
  const share = formatPercent(100 * Math.abs(value));
  const cost = value < 0 ? t('counters.costsPresence', { share }) : t('counters.costsAbsence', { share });
  const isBackwards = isGood ? value < 0 : value > 0;
  return (
    <div id={id}>
      <Text size="xs" c="dimmed">
        {value === 0 ? t('counters.off') : cost}
      </Text>
      {isBackwards && (
        <Text role="alert" size="xs" c="yellow" fw={600}>
          <IconAlertTriangle size={13} aria-hidden style={{ verticalAlign: -2, marginRight: 4 }} />
          {isGood ? t('counters.punishesGood') : t('counters.rewardsBad')}
        </Text>
      )}
    </div>
  );
}

/** The same as a `Counter`, for those who may only read it. */
export function ReadOnlyCounter({ label, isGood, value }: Omit<Props, 'onChange'>) {
  return (
    <div className={classes.counter}>
      <div>
        <Text size="sm" fw={500}>
          {label}
        </Text>
        <Effect value={value} isGood={isGood} />
      </div>
      <Text size="sm" fw={600} className="figures">
        {formatDecimal(value)}
      </Text>
    </div>
  );
}

/** One criterion's weight, with what it does in words. */
export function Counter({ label, isGood, value, onChange }: Props) {
  const { t } = useTranslation();
  const id = useId();
  // What is being typed, such as "-" or "0.", may not be a weight yet.
  const [typed, setTyped] = useState<string | number>();

  const type = (text: string | number) => {
    setTyped(text);
    const weight = Number.parseFloat(String(text));
    if (!Number.isNaN(weight)) onChange(bounded(weight));
  };

  return (
    <div className={classes.counter}>
      <div>
        <Text component="label" htmlFor={id} size="sm" fw={500}>
          {label}
        </Text>
        <Effect id={`${id}-effect`} value={value} isGood={isGood} />
      </div>
      <Group gap={4} wrap="nowrap">
        <IconButton
          label={t('counters.decrease', { label })}
          icon={IconMinus}
          variant="default"
          size={30}
          disabled={value <= -1}
          onClick={() => onChange(bounded(value - STEP))}
        />
        <NumberInput
          id={id}
          attributes={{ input: { 'aria-describedby': `${id}-effect` } }}
          size="xs"
          w={60}
          hideControls
          min={-1}
          max={1}
          step={STEP}
          decimalScale={2}
          decimalSeparator={t('counters.decimalSeparator')}
          styles={{ input: { textAlign: 'center', fontWeight: 600 } }}
          value={typed ?? value}
          onChange={type}
          onBlur={() => setTyped(undefined)}
        />
        <IconButton
          label={t('counters.increase', { label })}
          icon={IconPlus}
          variant="default"
          size={30}
          disabled={value >= 1}
          onClick={() => onChange(bounded(value + STEP))}
        />
      </Group>
    </div>
  );
}
