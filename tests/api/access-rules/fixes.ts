export default ({ hotel }) => ({
  'GET /dashboard/{pid}/fixes': 'hotel',
  'GET /dashboard/{pid}/findings': {
    who: 'hotel',
    path: `/dashboard/${hotel.pid}/findings?source=sentinelOne&criterion=diskNotEncrypted`,
  },
  'POST /dashboard/{pid}/forecast': { who: 'hotel', body: { ids: [] } },
});
