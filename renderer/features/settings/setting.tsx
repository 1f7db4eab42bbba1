import { Divider, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  name: string;
  detail?: ReactNode;
  children?: ReactNode;
}

/** One line of a section: what it is on the left, its control on the right. */
export const Setting = ({ name, detail, children }: Props) => (
  <>
    <Divider color="var(--app-border)" />
    <Group justify="space-between" py="sm" gap="sm">
      <div style={{ flex: '1 1 16rem', overflowWrap: 'anywhere' }}>
        <Text fw={500}>{name}</Text>
        <Text size="sm" c="dimmed">
          {detail}
        </Text>
      </div>
      {children}
    </Group>
  </>
);
