import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: ['/api', '/api/:slug', '/api/:slug/:page'],
    permission: 'data.read',
    load: async () => (await import('./frame/integrations-area.tsx')).IntegrationsArea,
  },
  {
    path: '/api/add-source',
    permission: 'settings.edit',
    feature: 'own-sources',
    load: async () => (await import('./custom/add-source-page.tsx')).AddSourcePage,
  },
];
