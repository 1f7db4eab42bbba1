import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/evidence',
    permission: 'evidence.read',
    feature: 'evidence',
    load: async () => (await import('./evidence-page.tsx')).EvidencePage,
  },
];
