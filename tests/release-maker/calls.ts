/** They describe the program, and nothing that it stores. */
const LEFT_OUT = ['/meta', '/health', '/openapi.json', '/api/fortinet/syslog'];

const MAY = 'year=2026&month=5';

/** The GET calls whose answers are recorded: each that needs no parameter, and the rest for real records. */
export async function callsToRecord(admin): Promise<string[]> {
  const { paths } = await admin.get('/openapi.json');
  const { properties } = await admin.get('/properties');
  const { quests } = await admin.get('/quests');
  const { users } = await admin.get('/users');

  const plain = Object.entries(paths)
    .filter(([, { get }]) => get && !get.parameters?.some(({ required }) => required))
    .map(([path]) => path.replace('/v1', ''))
    .filter((path) => !LEFT_OUT.includes(path));
  return [
    ...plain,
    ...properties.flatMap(({ pid, code }) => [
      `/properties/${pid}`,
      `/dashboard/${pid}`,
      `/dashboard/${pid}?${MAY}`,
      `/dashboard/${pid}/summary`,
      `/dashboard/${pid}/fixes`,
      `/dashboard/${pid}/findings?source=sentinelOne&criterion=diskNotEncrypted`,
      `/dashboard/${pid}/explanation?from=2026-04-27&to=2026-05-31`,
      `/dashboard/details/${code}`,
      `/dashboard/details/${code}?${MAY}`,
      `/quests/property/${pid}`,
    ]),
    ...quests.map(({ pid }) => `/quests/${pid}`),
    ...users.map(({ pid }) => `/users/${pid}`),
    ...['year=2026', 'year=2026&month=4', MAY].map((period) => `/leaderboard?${period}`),
    ...['year=2026&month=4', MAY].map((month) => `/leaderboard/medals?${month}`),
    `/dashboard/overallscore?${MAY}`,
    `/quests/completions?${MAY}`,
    '/api/requests/dnsfilter',
  ];
}
