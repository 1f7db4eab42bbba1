import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/disputes',
    permission: 'scores.read',
    load: async () => (await import('./disputes-page.tsx')).DisputesPage,
  },
];
