import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/details',
    permission: 'scores.read',
    load: async () => (await import('./details-page.tsx')).DetailsPage,
  },
];
