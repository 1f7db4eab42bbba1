import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: ['/properties', '/properties/new', '/properties/edit/:id'],
    permission: { anyOf: ['hotels.edit', 'settings.read'] },
    load: async () => (await import('./properties-page.tsx')).PropertiesPage,
  },
];
