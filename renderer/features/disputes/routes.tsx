import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/disputes',
    access: 'signed-in',
    load: async () => (await import('./disputes-page.tsx')).DisputesPage,
  },
];
