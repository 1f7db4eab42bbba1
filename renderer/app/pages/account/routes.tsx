import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/account',
    access: 'signed-in',
    load: async () => (await import('./account-page.tsx')).AccountPage,
  },
];
