import { Card, type CardProps, Group, Text, Title } from '@mantine/core';
import { type ReactNode, useId } from 'react';

interface Props extends CardProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
}

/** A card with a heading, which is also its name as a region. */
export function Section({ title, description, actions, children, ...card }: Props) {
  const headingId = useId();
  return (
    <Card component="section" aria-labelledby={headingId} {...card}>
      <Group justify="space-between" align="flex-start" gap="xs" mb="sm">
        <div style={{ flex: '1 1 10rem' }}>
          <Title order={2} id={headingId}>
            {title}
          </Title>
          {description && (
            <Text component="div" size="sm" c="dimmed">
              {description}
            </Text>
          )}
        </div>
        {actions}
      </Group>
      {children}
    </Card>
  );
}
