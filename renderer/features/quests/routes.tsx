import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/quests',
    permission: 'scores.read',
    load: async () => (await import('./quests-page.tsx')).QuestsPage,
  },
];
