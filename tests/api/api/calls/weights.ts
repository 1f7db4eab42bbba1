import { ADMIN, SIGNED_IN, VENDORS, by, sending, each } from '../call-rules.ts';

export default () => ({
  // The details page shows these weights to everyone.
  ...each(by(SIGNED_IN), [
    ...[...VENDORS, 'manual-entries'].map((slug) => `GET /api/${slug}/core/configuration`),
    ...['sentinelone', 'dnsfilter', 'threatspikelabs'].map((slug) => `GET /api/${slug}/scores`),
  ]),
  ...each(
    by(ADMIN, sending({ api_scoring_weight: 30 })),
    [...VENDORS, 'manual-entries'].map((slug) => `PATCH /api/${slug}/core/configuration`),
  ),
  'PATCH /api/sentinelone/configuration/scores/{group}': by(ADMIN, () => ({
    path: '/api/sentinelone/configuration/scores/uptodate',
    body: { outOfDate: -0.9 },
  })),
  'PATCH /api/dnsfilter/configuration/scores/{group}': by(ADMIN, () => ({
    path: '/api/dnsfilter/configuration/scores/threats',
    body: { botnet: -0.9 },
  })),
  'PATCH /api/fortinet/configuration/scores': by(ADMIN, sending({ alert: -0.9 })),
  'PATCH /api/threatspikelabs/configuration/scores': by(ADMIN, sending({ largeUpload: -0.9 })),
  'PUT /leaderboard/leagues': by(ADMIN, sending({ by_size: false })),
  'GET /api/expected-sources': by(SIGNED_IN),
  'PUT /api/expected-sources': by(ADMIN, sending({ sources: [] })),
  'POST /api/weights/preview': by(ADMIN, sending({ source: 'fortinet', api_scoring_weight: 90 })),
});
