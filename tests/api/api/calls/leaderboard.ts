import { ADMIN, SIGNED_IN, by, sending } from '../call-rules.ts';

export default () => ({
  'GET /leaderboard/settings': by(SIGNED_IN),
  'PUT /leaderboard/settings': by(ADMIN, sending({ leaders_only: true })),
});
