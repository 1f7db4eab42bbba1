import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/fixes',
    permission: 'scores.read',
    load: async () => (await import('./fixes-page.tsx')).FixesPage,
  },
];
