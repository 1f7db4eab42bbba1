import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: '/audit',
    permission: 'audit.read',
    load: async () => (await import('./audit-page.tsx')).AuditPage,
  },
];
