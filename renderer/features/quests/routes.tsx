import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  { path: '/quests', access: 'signed-in', load: async () => (await import('./quests-page.tsx')).QuestsPage },
];
