import type { FastifyRequest } from 'fastify';
import { isLoopback } from '#contract/transport.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Settings } from '#server/platform/settings/settings.ts';

const hostOf = (origin: string) => /^https?:\/\/(.+)$/.exec(origin)?.[1];

/**
 * Keeps other sites' pages out. A server on loopback also refuses foreign host names, since a page could
 * otherwise reach it by pointing its own name at 127.0.0.1.
 */
export function sameOriginCheck({ host, publicUrl }: Pick<Settings, 'host' | 'publicUrl'>) {
  const publicName = publicUrl && new URL(publicUrl).hostname;
  const isOwnName = (name: string) =>
    !isLoopback(host) || isLoopback(name) || name.toLowerCase() === publicName;

  return (request: FastifyRequest): void => {
    if (!isOwnName(request.hostname)) throw new Refusal(403, 'foreign_host', { host: request.hostname });

    const { origin } = request.headers;
    if (origin !== undefined && origin !== publicUrl && hostOf(origin) !== request.host) {
      throw new Refusal(403, 'cross_site');
    }
  };
}
