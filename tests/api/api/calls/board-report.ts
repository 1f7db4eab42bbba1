import { SIGNED_IN, by, sending } from '../call-rules.ts';

export default () => ({
  'POST /trends/board-report': by(SIGNED_IN, sending({ year: 2026, quarter: 2 })),
});
