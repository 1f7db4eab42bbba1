import { Group, Text } from '@mantine/core';
import { IconCircleCheck, IconEyeOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';

/** Why a list is empty. It gets its green tick only where that is good news. */
export function NoEntry({ isBlind, children }: { isBlind?: boolean; children: ReactNode }) {
  const [Glyph, color] = isBlind ? [IconEyeOff, 'yellow'] : [IconCircleCheck, 'green'];
  return (
    <Group gap={6} wrap="nowrap">
      <Glyph size={18} color={`var(--mantine-color-${color}-text)`} style={{ flex: 'none' }} aria-hidden />
      <Text size="sm" c="dimmed">
        {children}
      </Text>
    </Group>
  );
}
