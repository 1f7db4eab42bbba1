import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: ['/properties', '/properties/new', '/properties/edit/:id'],
    access: 'admin',
    load: async () => (await import('./properties-page.tsx')).PropertiesPage,
  },
];
