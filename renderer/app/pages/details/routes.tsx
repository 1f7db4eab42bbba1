import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/details',
    access: 'signed-in',
    load: async () => (await import('./details-page.tsx')).DetailsPage,
  },
];
