import type { Outcome } from '#contract/bridge.ts';
import { getMeta } from '#contract/calls/meta.ts';
import { getMe } from '#contract/calls/users.ts';
import { isSecure, parseServerAddress } from '#contract/transport.ts';
import { failed } from '../problems.ts';
import { send, type Target } from './v1-client.ts';

/** Whether a server is Hotel Posture's own, or a plain one that has only the v1 protocol's basic calls. */
export async function identifyServer(address: string): Promise<Outcome<{ plain: boolean }>> {
  const meta = await send({ address }, { method: 'GET', path: getMeta.path });
  if (meta.status === null) return { ok: false, problem: meta.problem };
  if (meta.status === 200 && getMeta.answer.safeParse(meta.body).success) return { ok: true, plain: false };
  if (meta.status === 401 || meta.status === 404) return { ok: true, plain: true };
  return meta.status === 200
    ? failed('server_not_v1', { address })
    : failed('server_answer_unexpected', { status: meta.status });
}

/** What a server offers: nothing if it is a plain one, and undefined if it gives no answer. */
export async function readFeatures(target: Target): Promise<string[] | undefined> {
  const answer = await send(target, { method: getMeta.method, path: getMeta.path });
  if (answer.status === null || answer.status >= 500) return undefined;
  return getMeta.answer.safeParse(answer.body).data?.features ?? [];
}

/** Checks an address that a person typed, and returns it in the form in which it is kept. */
export async function checkTeamServer(typed: string): Promise<Outcome<{ address: string }>> {
  const url = parseServerAddress(typed);
  if (!url) return failed('server_address_invalid');
  if (!isSecure(url)) return failed('server_address_insecure');
  const address = url.href.replace(/\/$/, '');

  const server = await identifyServer(address);
  if (!server.ok) return server;
  if (!server.plain) return { ok: true, address };

  // Any web site lacks `/meta`. A v1 server also knows who is asking.
  const me = await send({ address }, { method: 'GET', path: getMe.path });
  if (me.status === null) return { ok: false, problem: me.problem };
  const answersJson = me.status === 200 && !(me.body instanceof Uint8Array);
  const speaksV1 = answersJson || me.status === 401 || me.status === 403;
  return speaksV1 ? { ok: true, address } : failed('server_not_v1', { address });
}
