import { Alert } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export const ErrorAlert = ({ title, children }: { title?: string; children: ReactNode }) => (
  <Alert
    color="red"
    py="xs"
    title={title}
    icon={<IconAlertTriangle size={18} aria-hidden />}
    style={{ overflowWrap: 'anywhere' }}
  >
    {children}
  </Alert>
);
