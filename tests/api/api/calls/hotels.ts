import { png } from '#tests/support/pictures.ts';
import type { TestServer } from '#tests/support/test-server.ts';
import { ADMIN, EDITORS, SIGNED_IN, by, at, csv, unique, nextSerial } from '../call-rules.ts';

export default ({ admin }: TestServer) => ({
  'GET /tags': by(SIGNED_IN),
  'GET /machines': by(SIGNED_IN),
  'GET /machines/{id}': at(SIGNED_IN, async ({ word }) => ({
    path: `/machines/${(await admin.get(`/machines?search=${word}-PC-0`)).machines[0].id}`,
  })),
  'GET /hotels': by(SIGNED_IN, () => ({ path: '/hotels?peers_by=Region' })),
  'GET /hotels/heat-map': by(SIGNED_IN),
  'GET /setup': by(ADMIN),
  'GET /properties': by(SIGNED_IN),
  'GET /properties/{pid}': at(SIGNED_IN),
  'POST /properties': by(ADMIN, () => ({
    body: { code: unique('N'), name: unique('New '), color: '#123456', address: 'Here' },
  })),
  'POST /properties/import': by(ADMIN, () => ({
    body: csv('code,name,address', `${unique('N')},${unique('New ')},Here`),
  })),
  'POST /properties/tags': by(ADMIN, ({ hotel, word }) => ({
    body: { pids: [hotel.pid], name: 'Batch', value: unique(word) },
  })),
  'PUT /properties/{pid}': at(EDITORS, ({ word }) => ({ body: { address: unique(`${word} Lane `) } })),
  'DELETE /properties/{pid}': by(ADMIN, async ({ word }) => ({
    path: `/properties/${(await admin.createHotel(unique(word))).pid}`,
  })),
  'GET /properties/{pid}/dependents': by(ADMIN),
  // A visible hotel's picture is on the leaderboard.
  'GET /properties/{pid}/thumbnail': by(SIGNED_IN, async ({ hotel }) => {
    await admin.put(`/properties/${hotel.pid}/thumbnail`, png(4, 4));
    return {};
  }),
  'PUT /properties/{pid}/thumbnail': at(EDITORS, () => ({ body: png(4, nextSerial()) })),
  'DELETE /properties/{pid}/thumbnail': at(EDITORS),
});
