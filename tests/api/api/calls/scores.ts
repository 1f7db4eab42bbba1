import type { TestServer } from '#tests/support/test-server.ts';
import { ADMIN, EDITORS, DECIDERS, SIGNED_IN, JUNE, by, at, sending, each, unique } from '../call-rules.ts';

export default ({ admin }: TestServer) => ({
  ...each(by(SIGNED_IN), [
    'GET /dashboard',
    'GET /dashboard/overallscore',
    'GET /dashboard/summary',
    'GET /dashboard/notices',
    'GET /dashboard/explanation',
    'GET /dashboard/properties/list',
    'GET /dashboard/top/properties/weeks',
    'GET /leaderboard',
    'GET /leaderboard/medals',
    'GET /leaderboard/leagues',
    'GET /alerts',
    'GET /clock',
    'GET /alerts/settings',
    'GET /findings/settings',
    'GET /fixes/minutes',
    'GET /attention',
    'GET /attention/count',
    'GET /attention/urgent',
    'GET /disputes',
    'GET /findings',
    'GET /quests',
  ]),
  ...each(at(SIGNED_IN), [
    'GET /dashboard/{pid}',
    'GET /dashboard/{pid}/summary',
    'GET /dashboard/{pid}/explanation',
    'GET /dashboard/{pid}/fixes',
    'GET /dashboard/details/{code}',
    'GET /quests/property/{pid}',
  ]),
  ...each(by(SIGNED_IN), ['GET /findings/export', 'GET /findings/views']),
  'GET /findings/groups/export': by(SIGNED_IN, () => ({ path: '/findings/groups/export?by=machine' })),
  'POST /findings/views': by(SIGNED_IN, () => ({ body: { name: unique('View '), query: '' } })),
  'DELETE /findings/views/{pid}': by(SIGNED_IN, async (_records, client) => {
    const { body } = await client.send('POST', '/findings/views', { name: unique('View '), query: '' });
    return { path: `/findings/views/${body.view?.pid ?? 1}` };
  }),
  'GET /dashboard/explanation/hotels': by(SIGNED_IN, () => ({
    path: '/dashboard/explanation/hotels?source=sentinelOne&criterion=diskNotEncrypted',
  })),
  'GET /findings/groups': by(SIGNED_IN, () => ({ path: '/findings/groups?by=machine' })),
  'GET /dashboard/{pid}/findings': at(SIGNED_IN, ({ hotel }) => ({
    path: `/dashboard/${hotel.pid}/findings?source=sentinelOne&criterion=diskNotEncrypted`,
  })),
  'POST /dashboard/{pid}/forecast': at(SIGNED_IN, sending({ ids: [] })),
  'POST /dashboard/{pid}/plan': at(SIGNED_IN, sending({ minutes: 60 })),
  'POST /dashboard/download/report': at(SIGNED_IN, ({ hotel }) => ({
    body: { year: 2026, month: 6, propertyPid: hotel.pid },
  })),
  'POST /clock/confirm': by(ADMIN),
  'PATCH /findings/settings': by(ADMIN, sending({ high_days: 10 })),
  'PATCH /fixes/minutes': by(ADMIN, sending({ 'sentinelOne:outOfDate': 25 })),
  'PATCH /alerts/settings': by(ADMIN, sending({ drop_points: 20 })),

  'POST /dashboard/{pid}/disputes': at([...DECIDERS, 'manager'], ({ disputeRequest }) => ({
    body: disputeRequest(),
  })),
  'POST /findings/{pid}/acknowledge': at(DECIDERS, async ({ hotel }) => {
    const { findings } = await admin.get(`/findings?hotel=${hotel.pid}`);
    const { pid } = findings.find(({ acknowledged }) => !acknowledged);
    return { path: `/findings/${pid}/acknowledge`, body: { note: 'On it' } };
  }),
  'PATCH /disputes/{pid}': at(DECIDERS, async ({ fresh }) => ({
    path: `/disputes/${(await fresh.dispute()).pid}`,
    body: { status: 'rejected' },
  })),

  'GET /campaigns': by(SIGNED_IN),
  'GET /campaigns/preview': by(DECIDERS),
  'GET /campaigns/{pid}': at(SIGNED_IN, ({ campaign }) => ({ path: `/campaigns/${campaign.pid}` })),
  'POST /campaigns': at(DECIDERS, async ({ campaignRequest }) => ({ body: await campaignRequest() })),
  'PATCH /campaigns/{pid}': at(DECIDERS, ({ campaign, word }) => ({
    path: `/campaigns/${campaign.pid}`,
    body: { name: unique(word) },
  })),
  'POST /campaigns/{pid}/cancel': at(DECIDERS, async ({ fresh }) => ({
    path: `/campaigns/${(await fresh.campaign()).pid}/cancel`,
  })),

  'GET /quests/completions': by(SIGNED_IN, () => ({ path: `/quests/completions?${JUNE}` })),
  'GET /quests/{pid}': at(SIGNED_IN, ({ quest }) => ({ path: `/quests/${quest.pid}` })),
  'POST /quests': at(EDITORS, ({ questFields }) => ({ body: questFields })),
  'PATCH /quests/{pid}': at(EDITORS, ({ quest }) => ({
    path: `/quests/${quest.pid}`,
    body: { description: unique('Text') },
  })),
  'PUT /quests/{pid}/status': at(EDITORS, async ({ fresh }) => ({
    path: `/quests/${(await fresh.quest()).pid}/status`,
    body: { is_done: true },
  })),
  'DELETE /quests/{pid}': at(EDITORS, async ({ fresh }) => ({
    path: `/quests/${(await fresh.quest()).pid}`,
  })),
});
