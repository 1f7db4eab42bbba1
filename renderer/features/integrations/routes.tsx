import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: ['/api', '/api/:slug', '/api/:slug/:page'],
    access: 'admin',
    load: async () => (await import('./frame/integrations-area.tsx')).IntegrationsArea,
  },
];
