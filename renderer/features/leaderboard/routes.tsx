import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/leaderboard',
    permission: 'scores.read',
    load: async () => (await import('./leaderboard-page.tsx')).LeaderboardPage,
  },
];
