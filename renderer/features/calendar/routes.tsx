import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/calendar',
    access: 'signed-in',
    load: async () => (await import('./calendar-page.tsx')).CalendarPage,
  },
];
