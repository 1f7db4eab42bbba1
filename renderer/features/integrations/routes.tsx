import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: ['/api', '/api/:slug', '/api/:slug/:page'],
    permission: 'data.read',
    load: async () => (await import('./frame/integrations-area.tsx')).IntegrationsArea,
  },
];
