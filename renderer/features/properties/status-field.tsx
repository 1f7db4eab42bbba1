import { Radio, Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { HOTEL_STATUSES, type HotelStatus } from '#contract/calls/properties.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';

interface Props {
  value: HotelStatus;
  onChange: (status: HotelStatus) => void;
}

export function StatusField({ value, onChange }: Props) {
  const { t } = useTranslation();
  const maySell = useCan()('hotels.manage');
  return (
    <Radio.Group
      label={t('hotelStatus.label')}
      description={!maySell && t('hotelStatus.adminsOnly')}
      value={value}
      onChange={onChange}
    >
      <Stack gap={6} mt={6}>
        {HOTEL_STATUSES.map((status) => (
          <Radio
            key={status}
            value={status}
            label={t(`hotelStatus.choices.${status}`)}
            description={t(`hotelStatus.hints.${status}`)}
            disabled={!maySell && (status === 'sold') !== (value === 'sold')}
            styles={{ description: { marginTop: 0 } }}
          />
        ))}
      </Stack>
    </Radio.Group>
  );
}
