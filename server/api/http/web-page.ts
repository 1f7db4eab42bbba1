import { existsSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { Refusal } from '#server/platform/problems/failure.ts';

/** The API, and built files: neither is ever answered with the page. */
const NOT_A_SCREEN = /^\/+(?:v1|assets)(?:[/?]|$)/i;

/** Serves the renderer to browsers. Any screen's address gives the page, whose router takes it from there. */
export async function serveWebPage(app: FastifyInstance, root: string): Promise<void> {
  const isBuilt = existsSync(root);
  // A built file's name holds a hash of its content, so only the page has to be asked for again.
  const files = {
    root,
    wildcard: false,
    index: false as const,
    preCompressed: true,
    immutable: true,
    maxAge: '1y',
  };
  if (isBuilt) await app.register(fastifyStatic, { ...files, globIgnore: ['index.html', '**/*.gz'] });

  app.setNotFoundHandler((request, reply) => {
    const isScreen = ['GET', 'HEAD'].includes(request.method) && !NOT_A_SCREEN.test(request.url);
    if (!isBuilt || !isScreen) throw new Refusal(404, 'no_such_call');
    return reply.sendFile('index.html', { immutable: false, maxAge: 0 });
  });
}
