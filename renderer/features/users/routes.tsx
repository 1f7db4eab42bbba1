import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: ['/users', '/users/new', '/users/edit/:id'],
    permission: 'users.read',
    load: async () => (await import('./users-page.tsx')).UsersPage,
  },
  {
    path: '/users/devices',
    permission: 'users.read',
    feature: 'devices',
    load: async () => (await import('./devices-page.tsx')).DevicesPage,
  },
];
