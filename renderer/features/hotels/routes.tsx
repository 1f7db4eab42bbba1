import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/hotels',
    permission: 'scores.read',
    load: async () => (await import('./hotels-page.tsx')).HotelsPage,
  },
];
