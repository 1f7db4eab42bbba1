import { SegmentedControl } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { HOTEL_SIZES, type HotelSize } from '#contract/calls/leaderboard.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';

const CHOICES = ['all', ...HOTEL_SIZES] as const;

interface Props {
  size: HotelSize | undefined;
  onChange: (size: HotelSize | undefined) => void;
}

export function SizeChoice({ size, onChange }: Props) {
  const { t } = useTranslation();
  if (!useFeature('leaderboard-sizes')) return null;
  return (
    <SegmentedControl
      size="xs"
      aria-label={t('hotelSizes.label')}
      data={CHOICES.map((choice) => ({ value: choice, label: t(`hotelSizes.choices.${choice}`) }))}
      value={size ?? 'all'}
      onChange={(choice) => onChange(choice === 'all' ? undefined : choice)}
    />
  );
}
