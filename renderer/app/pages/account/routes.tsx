import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/account',
    permission: 'account.edit',
    load: async () => (await import('./account-page.tsx')).AccountPage,
  },
];
