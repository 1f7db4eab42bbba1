// The desktop app of release 0.1.0 fails on a source that it does not know. So it, and no other caller, is told of
// own sources as manual entries that bear their names. docs/api.md says what it then shows.
import type { FastifyRequest } from 'fastify';
import type { Call } from '#contract/call.ts';
import { APP_VERSION_HEADER } from '#contract/transport.ts';
import type { Incoming, Route } from '#server/api/http/route.ts';
import { readSourceNames } from '#server/engine/own-sources/names.ts';
import { translatorWith } from '#server/platform/translation/translate.ts';
import type { Adapter } from './adapter.ts';
import { FINDING_ADAPTERS } from './findings.ts';
import { QUEST_ADAPTERS } from './quests.ts';
import { SCORE_ADAPTERS } from './scores.ts';
import { TOKEN_ADAPTERS } from './tokens.ts';

const ADAPTERS = [...SCORE_ADAPTERS, ...FINDING_ADAPTERS, ...QUEST_ADAPTERS, ...TOKEN_ADAPTERS];

/** Later apps state their version. A browser that is built on Electron shows today's page, which sends a cookie. */
const isReleasedApp = ({ headers }: FastifyRequest) =>
  /\bElectron\//.test(headers['user-agent'] ?? '') && 'x-api-key' in headers && !headers[APP_VERSION_HEADER];

const adapted = (route: Route, adapter: Adapter): Route => ({
  ...route,
  async handle(incoming) {
    const { db, caller, params, body, request } = incoming as Incoming<Call>;
    if (!isReleasedApp(request)) return route.handle(incoming);
    const ownSources = await readSourceNames(db);
    if (ownSources.length === 0 && !adapter.isForEveryGroup) return route.handle(incoming);

    const context = { t: translatorWith(ownSources)(caller.language), db, params };
    const answer = await route.handle({ ...incoming, body: (await adapter.body?.(body, context)) ?? body });
    // A cached answer comes as the bytes to send.
    const fields: unknown = answer instanceof Buffer ? JSON.parse(answer.toString()) : answer;
    return adapter.answer ? adapter.answer(fields, context) : answer;
  },
});

export const withReleasedApp = (routes: Route[]): Route[] =>
  routes.map((route) => {
    const adapter = ADAPTERS.find(({ call }) => call === route.call);
    return adapter ? adapted(route, adapter) : route;
  });
