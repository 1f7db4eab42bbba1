import type { TestServer } from '#tests/support/test-server.ts';
import { ADMIN, by, DATA_READERS } from '../call-rules.ts';

export default function weightHistoryCalls({ admin }: TestServer) {
  async function ofNewEdit() {
    const path = '/api/dnsfilter/core/configuration';
    const { api_scoring_weight } = await admin.get(path);
    const { version } = await admin.patch(path, { api_scoring_weight: api_scoring_weight === 21 ? 22 : 21 });
    return { path: `/api/weights/history/${version}/rollback` };
  }

  return {
    'GET /api/weights/history': by(DATA_READERS),
    'GET /api/weights/history/{version}/rollback': by(ADMIN, () => ({
      path: '/api/weights/history/1/rollback',
    })),
    'POST /api/weights/history/{version}/rollback': by(ADMIN, ofNewEdit),
  };
}
