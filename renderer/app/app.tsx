import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { Suspense } from 'react';
import { RouterProvider } from 'react-router-dom';
import { queryClient } from '#renderer/shared/api/query-client.ts';
import { useHasHostAnswered } from '#renderer/shared/host/host-state.ts';
import { cssVariables, theme } from '#renderer/shared/theme/theme.ts';
import { TOAST_EXIT_MS, TOAST_LIFE_MS } from '#renderer/shared/toast.tsx';
import { router } from './router.tsx';
import { Waiting } from './waiting.tsx';

export function App() {
  const hasHostAnswered = useHasHostAnswered();
  return (
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <QueryClientProvider client={queryClient}>
        <Notifications
          autoClose={TOAST_LIFE_MS}
          transitionDuration={TOAST_EXIT_MS}
          position="bottom-center"
          containerWidth={480}
        />
        <Suspense fallback={<Waiting />}>
          {/* A transition would leave the last hotel's buttons in use for a moment after another is chosen. */}
          {hasHostAnswered ? <RouterProvider router={router} useTransitions={false} /> : <Waiting />}
        </Suspense>
      </QueryClientProvider>
    </MantineProvider>
  );
}
