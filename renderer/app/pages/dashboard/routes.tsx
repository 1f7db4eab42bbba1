import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/dashboard',
    access: 'signed-in',
    load: async () => (await import('./dashboard-page.tsx')).DashboardPage,
  },
];
