import { ADMIN_LINK_PATH } from '#contract/calls/sign-in.ts';
import type { AppRoute } from '#renderer/shared/routes.ts';

export const routes: AppRoute[] = [
  {
    path: ADMIN_LINK_PATH,
    permission: 'public',
    load: async () => (await import('./admin-link-page.tsx')).AdminLinkPage,
  },
];
