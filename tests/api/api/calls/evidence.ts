import { by, OVERSEERS } from '../call-rules.ts';

export default () => ({
  'GET /evidence': by(OVERSEERS, () => ({
    path: '/evidence?from=2026-06-01&to=2026-06-30',
  })),
});
