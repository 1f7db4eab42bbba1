import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/attention',
    permission: 'scores.read',
    load: async () => (await import('./attention-page.tsx')).AttentionPage,
  },
];
