import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/api/weight-history',
    permission: 'data.read',
    feature: 'weight-history',
    load: async () => (await import('./weight-history-area.tsx')).WeightHistoryArea,
  },
];
