import { Group, Loader, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';

export function Checking() {
  const { t } = useTranslation();
  return (
    <Group gap="xs" wrap="nowrap" component="output">
      <Loader size="xs" aria-hidden />
      <Text span size="sm" c="dimmed">
        {t('imports.checking')}
      </Text>
    </Group>
  );
}
