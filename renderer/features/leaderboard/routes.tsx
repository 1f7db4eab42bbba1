import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/leaderboard',
    access: 'signed-in',
    load: async () => (await import('./leaderboard-page.tsx')).LeaderboardPage,
  },
];
