import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  { path: '/fixes', access: 'signed-in', load: async () => (await import('./fixes-page.tsx')).FixesPage },
];
