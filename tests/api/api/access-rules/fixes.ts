export default async ({ server, hotel }) => {
  const { fixes } = await server.admin.get(`/dashboard/${hotel.pid}/fixes`);
  // A finding takes one dispute at a time, so each caller gets one of their own.
  const disputeBody = {
    toJSON: () => ({ finding_id: fixes.shift().id, kind: 'false_positive', reason: 'Checked' }),
  };

  return {
    'GET /dashboard/{pid}/fixes': 'hotel',
    'GET /dashboard/{pid}/findings': {
      who: 'hotel',
      path: `/dashboard/${hotel.pid}/findings?source=sentinelOne&criterion=diskNotEncrypted`,
    },
    'POST /dashboard/{pid}/forecast': { who: 'hotel', body: { ids: [] } },
    'POST /dashboard/{pid}/disputes': { who: 'hotel', body: disputeBody },
    'GET /disputes': 'signed-in',
    'PATCH /disputes/{pid}': 'admin',
  };
};
