import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/calendar',
    permission: 'scores.read',
    load: async () => (await import('./calendar-page.tsx')).CalendarPage,
  },
];
