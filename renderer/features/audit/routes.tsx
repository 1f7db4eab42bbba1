import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  { path: '/audit', access: 'admin', load: async () => (await import('./audit-page.tsx')).AuditPage },
];
