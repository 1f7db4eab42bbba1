import { ADMIN, SIGNED_IN, by, each, sending } from '../call-rules.ts';

export default () => ({
  ...each(by(SIGNED_IN), ['GET /trends', 'GET /trends/hotels', 'GET /trends/settings']),
  'PATCH /trends/settings': by(ADMIN, sending({ target: 85 })),
});
