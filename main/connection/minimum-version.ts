import { z } from 'zod';
import { isBelowMinimum, TOO_OLD } from '#contract/app-version.ts';
import type { ApiAnswer, ApiRequest, OutdatedApp } from '#contract/bridge.ts';
import { getMeta } from '#contract/calls/meta.ts';
import type { StateStore } from '../state-store.ts';

type Proxy = (request: ApiRequest) => Promise<ApiAnswer>;

const announcement = getMeta.answer.pick({ minimum_app: true });
const refusal = z.object({
  code: z.literal(TOO_OLD),
  values: z.object({ minimum: z.string(), url: z.string() }),
});

/** What an answer says of this app: why it is too old, null if it will do, and undefined if nothing. */
function verdictOf(version: string, { path }: ApiRequest, answer: ApiAnswer): OutdatedApp | null | undefined {
  if (answer.status === 403) {
    const values = refusal.safeParse(answer.body).data?.values;
    return values && { version, ...values };
  }
  if (answer.status !== 200 || path !== getMeta.path) return undefined;
  const minimum = announcement.safeParse(answer.body).data?.minimum_app;
  return minimum && isBelowMinimum(version, minimum)
    ? { version, minimum: minimum.version, url: minimum.download_url }
    : null;
}

/** Keeps `outdatedApp` current from the answers that the page gets anyway, so it costs no call. */
export function watchingMinimum(version: string, state: StateStore, proxy: Proxy): Proxy {
  let judgedBy: string | null = null;
  state.onChange(({ outdatedApp, serverAddress }) => {
    if (outdatedApp && serverAddress !== judgedBy) state.update({ outdatedApp: null });
  });

  return async (request) => {
    const { serverAddress } = state.current;
    const answer = await proxy(request);
    const outdatedApp = verdictOf(version, request, answer);
    const isNews = outdatedApp !== undefined && (outdatedApp ?? state.current.outdatedApp) !== null;
    if (isNews && serverAddress === state.current.serverAddress) {
      judgedBy = serverAddress;
      state.update({ outdatedApp });
    }
    return answer;
  };
}
