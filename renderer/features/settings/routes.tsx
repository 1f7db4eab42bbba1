import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/settings',
    permission: 'account.edit',
    load: async () => (await import('./settings-page.tsx')).SettingsPage,
  },
];
