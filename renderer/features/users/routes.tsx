import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: ['/users', '/users/new', '/users/edit/:id'],
    access: 'admin',
    load: async () => (await import('./users-page.tsx')).UsersPage,
  },
];
