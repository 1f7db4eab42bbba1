import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/settings',
    access: 'signed-in',
    load: async () => (await import('./settings-page.tsx')).SettingsPage,
  },
];
