import { ADMIN, DATA_READERS, VENDORS, by, unique } from '../call-rules.ts';

const vendorCalls = (slug: string) => ({
  [`GET /api/${slug}/configuration`]: by([...ADMIN, 'auditor']),
  [`GET /api/${slug}/status`]: by(DATA_READERS),
  [`PATCH /api/${slug}/configuration/general`]: by(ADMIN, () => ({
    body: { externalWebsiteUrl: unique('https://example.com/') },
  })),
  [`PATCH /api/${slug}/configuration/text`]: by(ADMIN, () => ({ body: { textConfig: unique('Notice ') } })),
  [`POST /api/${slug}/test`]: by(ADMIN),
  [`POST /api/${slug}/sync`]: by(ADMIN),
});

export default () => Object.assign({}, ...VENDORS.map(vendorCalls));
