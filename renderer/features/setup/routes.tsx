import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/setup',
    permission: 'settings.edit',
    load: async () => (await import('./setup-page.tsx')).SetupPage,
  },
];
