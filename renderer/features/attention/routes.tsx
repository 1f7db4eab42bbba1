import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/attention',
    access: 'signed-in',
    load: async () => (await import('./attention-page.tsx')).AttentionPage,
  },
];
