import { IconCheck, IconX } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';

interface Props {
  value: boolean;
  /** Which value is good news, and so green against red. Without it both are neutral. */
  good?: boolean;
}

/** A check or a cross, named Yes or No. */
export function Flag({ value, good }: Props) {
  const { t } = useTranslation();
  const Glyph = value ? IconCheck : IconX;
  const neutral = value ? 'text' : 'dimmed';
  const color = good === undefined ? neutral : value === good ? 'green-text' : 'red-text';
  return (
    <Glyph
      size={17}
      stroke={value ? 2.5 : 1.75}
      color={`var(--mantine-color-${color})`}
      title={value ? t('common.yes') : t('common.no')}
      style={{ verticalAlign: 'middle' }}
    />
  );
}
