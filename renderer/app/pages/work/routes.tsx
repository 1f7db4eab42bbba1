import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/work',
    permission: 'scores.read',
    feature: 'tasks',
    load: async () => (await import('./work-page.tsx')).WorkPage,
  },
  {
    path: '/disputes',
    permission: 'scores.read',
    feature: 'disputes',
    load: async () => (await import('./disputes-page.tsx')).DisputesPage,
  },
];
