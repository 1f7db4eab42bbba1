import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/campaigns/:pid',
    permission: 'scores.read',
    feature: 'campaigns',
    load: async () => (await import('./campaign-page.tsx')).CampaignPage,
  },
];
